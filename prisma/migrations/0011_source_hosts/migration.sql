-- AlterTable
ALTER TABLE "PackagePin" ADD COLUMN     "folder" TEXT,
ADD COLUMN     "surroundings" JSONB,
ADD COLUMN     "surroundingsBlob" TEXT;

-- CreateTable
CREATE TABLE "SourceHost" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "host" TEXT NOT NULL,
    "credential" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SourceHost_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SourcePin" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "hostId" UUID,
    "key" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "url" TEXT,
    "ref" TEXT,
    "checksum" TEXT,
    "revision" TEXT NOT NULL,
    "pinnedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SourcePin_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "SourceHost_organizationId_host_key" ON "SourceHost"("organizationId", "host");

-- CreateIndex
CREATE INDEX "SourcePin_hostId_idx" ON "SourcePin"("hostId");

-- CreateIndex
CREATE UNIQUE INDEX "SourcePin_organizationId_key_key" ON "SourcePin"("organizationId", "key");

-- CreateIndex
CREATE INDEX "PackagePin_surroundingsBlob_idx" ON "PackagePin"("surroundingsBlob");

-- AddForeignKey
ALTER TABLE "SourceHost" ADD CONSTRAINT "SourceHost_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourcePin" ADD CONSTRAINT "SourcePin_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourcePin" ADD CONSTRAINT "SourcePin_hostId_fkey" FOREIGN KEY ("hostId") REFERENCES "SourceHost"("id") ON DELETE CASCADE ON UPDATE CASCADE;

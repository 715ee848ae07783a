-- CreateEnum
CREATE TYPE "AnalysisKind" AS ENUM ('fork_import', 'upgrades');

-- CreateTable
CREATE TABLE "Analysis" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "kind" "AnalysisKind" NOT NULL,
    "key" TEXT,
    "input" TEXT,
    "state" TEXT NOT NULL,
    "done" BOOLEAN NOT NULL DEFAULT false,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Analysis_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Analysis_key_key" ON "Analysis"("key");

-- CreateIndex
CREATE INDEX "Analysis_done_organizationId_idx" ON "Analysis"("done", "organizationId");

-- AddForeignKey
ALTER TABLE "Analysis" ADD CONSTRAINT "Analysis_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

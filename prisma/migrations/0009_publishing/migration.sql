-- CreateEnum
CREATE TYPE "NoticeStatus" AS ENUM ('deprecated', 'withdrawn');

-- AlterEnum
ALTER TYPE "AnalysisKind" ADD VALUE 'publication';
ALTER TYPE "AnalysisKind" ADD VALUE 'readme';

-- AlterTable
ALTER TABLE "SourceGeneration" ADD COLUMN     "publications" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "UploadPart" (
    "analysisId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "UploadPart_pkey" PRIMARY KEY ("analysisId","position")
);

-- CreateTable
CREATE TABLE "PublishedModule" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "module" TEXT NOT NULL,
    "served" BOOLEAN NOT NULL DEFAULT true,
    "shadows" BOOLEAN NOT NULL,

    CONSTRAINT "PublishedModule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PublishedVersion" (
    "moduleId" UUID NOT NULL,
    "version" TEXT NOT NULL,
    "contentDigest" TEXT NOT NULL,
    "blobDigest" TEXT NOT NULL,
    "publishedBy" TEXT NOT NULL,
    "publishedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PublishedVersion_pkey" PRIMARY KEY ("moduleId","version")
);

-- CreateTable
CREATE TABLE "VersionNotice" (
    "organizationId" UUID NOT NULL,
    "module" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "status" "NoticeStatus" NOT NULL,
    "reason" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "VersionNotice_pkey" PRIMARY KEY ("organizationId","module","version")
);

-- CreateIndex
CREATE UNIQUE INDEX "PublishedModule_organizationId_module_key" ON "PublishedModule"("organizationId", "module");

-- CreateIndex
CREATE INDEX "PublishedVersion_blobDigest_idx" ON "PublishedVersion"("blobDigest");

-- AddForeignKey
ALTER TABLE "PublishedModule" ADD CONSTRAINT "PublishedModule_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PublishedVersion" ADD CONSTRAINT "PublishedVersion_moduleId_fkey" FOREIGN KEY ("moduleId") REFERENCES "PublishedModule"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "VersionNotice" ADD CONSTRAINT "VersionNotice_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

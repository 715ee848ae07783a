-- CreateEnum
CREATE TYPE "CheckKind" AS ENUM ('plan', 'state');

-- CreateTable
CREATE TABLE "Workspace" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "commit" TEXT,
    "checkedAt" TIMESTAMPTZ(3) NOT NULL,
    "kind" "CheckKind" NOT NULL,
    "incomplete" TEXT[],
    "uploadedBy" TEXT NOT NULL,
    "teams" TEXT[],
    "wholeAt" TIMESTAMPTZ(3),
    "verdicts" BYTEA NOT NULL,
    "digest" TEXT NOT NULL,
    "resources" INTEGER NOT NULL,
    "judged" JSON NOT NULL,
    "failing" TEXT[],
    "counts" JSON NOT NULL,
    "findings" JSON NOT NULL,

    CONSTRAINT "Workspace_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CheckRun" (
    "id" UUID NOT NULL,
    "organizationId" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "commit" TEXT,
    "checkedAt" TIMESTAMPTZ(3) NOT NULL,
    "kind" "CheckKind" NOT NULL,
    "incomplete" TEXT[],
    "uploadedBy" TEXT NOT NULL,
    "tokenId" UUID,
    "digest" TEXT NOT NULL,
    "fail" INTEGER NOT NULL,
    "unknown" INTEGER NOT NULL,
    "waived" INTEGER NOT NULL,
    "pass" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "CheckRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CheckResult" (
    "organizationId" UUID NOT NULL,
    "workspaceId" UUID NOT NULL,
    "digest" TEXT NOT NULL,
    "verdicts" BYTEA NOT NULL,

    CONSTRAINT "CheckResult_pkey" PRIMARY KEY ("workspaceId","digest")
);

-- CreateTable
CREATE TABLE "VerdictGroup" (
    "organizationId" UUID NOT NULL,
    "control" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "workspaceName" TEXT NOT NULL,
    "workspaceId" UUID NOT NULL,
    "addresses" TEXT[],

    CONSTRAINT "VerdictGroup_pkey" PRIMARY KEY ("organizationId","control","status","workspaceName")
);

-- CreateTable
CREATE TABLE "PostureDay" (
    "organizationId" UUID NOT NULL,
    "day" DATE NOT NULL,
    "workspaces" INTEGER NOT NULL,
    "incomplete" INTEGER NOT NULL,
    "controls" JSON NOT NULL,

    CONSTRAINT "PostureDay_pkey" PRIMARY KEY ("organizationId","day")
);

-- CreateIndex
CREATE INDEX "Workspace_organizationId_checkedAt_idx" ON "Workspace"("organizationId", "checkedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Workspace_organizationId_name_key" ON "Workspace"("organizationId", "name");

-- CreateIndex
CREATE INDEX "CheckRun_workspaceId_id_idx" ON "CheckRun"("workspaceId", "id");

-- CreateIndex
CREATE INDEX "CheckRun_workspaceId_checkedAt_id_idx" ON "CheckRun"("workspaceId", "checkedAt", "id");

-- CreateIndex
CREATE INDEX "CheckRun_tokenId_idx" ON "CheckRun"("tokenId");

-- CreateIndex
CREATE INDEX "CheckRun_checkedAt_idx" ON "CheckRun"("checkedAt");

-- CreateIndex
CREATE INDEX "VerdictGroup_workspaceId_idx" ON "VerdictGroup"("workspaceId");

-- AddForeignKey
ALTER TABLE "Workspace" ADD CONSTRAINT "Workspace_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CheckRun" ADD CONSTRAINT "CheckRun_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CheckResult" ADD CONSTRAINT "CheckResult_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "VerdictGroup" ADD CONSTRAINT "VerdictGroup_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PostureDay" ADD CONSTRAINT "PostureDay_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

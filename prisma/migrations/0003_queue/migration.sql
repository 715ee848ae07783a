-- AlterTable
ALTER TABLE "Build" ADD COLUMN     "generator" TEXT NOT NULL DEFAULT '0.1.0 engine 2 catalog f00ea49a315e8c10',
ADD COLUMN     "turn" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "WorkerHeartbeat" ADD COLUMN     "generator" TEXT NOT NULL DEFAULT '0.1.0 engine 2 catalog f00ea49a315e8c10';

-- AlterTable
ALTER TABLE "ImpactReport" ADD COLUMN     "done" BOOLEAN NOT NULL DEFAULT false;

-- A worker of version 0.1.0 takes any waiting build, and sets "leaseUntil" as it does so. During an upgrade, this
-- makes its attempt fail for a build that another generator asked for. The name is what that worker logs.
ALTER TABLE "Build" ADD CONSTRAINT "Build_old_worker_must_be_upgraded"
  CHECK ("leaseUntil" IS NULL OR generator = '0.1.0 engine 2 catalog f00ea49a315e8c10');

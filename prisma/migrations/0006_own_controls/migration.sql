-- CreateEnum
CREATE TYPE "DefinitionKind" AS ENUM ('rule', 'control');

-- AlterTable
ALTER TABLE "OrganizationRule" ADD COLUMN     "kind" "DefinitionKind" NOT NULL DEFAULT 'rule';

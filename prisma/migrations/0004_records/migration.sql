-- AlterEnum
ALTER TYPE "DownloadOutcome" ADD VALUE 'incomplete';

-- AlterTable
ALTER TABLE "Build" ADD COLUMN     "retriedAs" UUID;

-- AlterTable
ALTER TABLE "Waiver" ADD COLUMN     "revocationNote" TEXT,
ADD COLUMN     "revokedAt" TIMESTAMPTZ(3),
ADD COLUMN     "revokedBy" TEXT;

-- As before, but an incomplete download counts as neither served nor refused.
CREATE OR REPLACE FUNCTION count_downloads() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "DownloadDay" AS d ("organizationId", day, served, refused)
  SELECT "organizationId", ("createdAt" AT TIME ZONE 'UTC')::date,
         count(*) FILTER (WHERE outcome = 'served'), count(*) FILTER (WHERE outcome = 'refused')
  FROM added
  GROUP BY 1, 2 ORDER BY 1, 2
  ON CONFLICT ("organizationId", day) DO UPDATE
  SET served = d.served + excluded.served, refused = d.refused + excluded.refused;

  INSERT INTO "ModuleUse" AS u
    ("organizationId", module, version, "tokenId", downloads, "lastDownloadId", "lastDownloadAt", "snapshotNumber")
  SELECT DISTINCT ON ("organizationId", module, version, "tokenId")
         "organizationId", module, version, "tokenId",
         count(*) OVER (PARTITION BY "organizationId", module, version, "tokenId"), id, "createdAt", "snapshotNumber"
  FROM added
  WHERE outcome = 'served' AND "tokenId" IS NOT NULL AND version IS NOT NULL
  ORDER BY "organizationId", module, version, "tokenId", id DESC
  ON CONFLICT ("organizationId", module, version, "tokenId") DO UPDATE
  SET downloads = u.downloads + excluded.downloads,
      "lastDownloadId" = greatest(u."lastDownloadId", excluded."lastDownloadId"),
      "lastDownloadAt" = greatest(u."lastDownloadAt", excluded."lastDownloadAt"),
      "snapshotNumber" = CASE WHEN excluded."lastDownloadId" > u."lastDownloadId"
                              THEN excluded."snapshotNumber" ELSE u."snapshotNumber" END;
  RETURN NULL;
END $$;

-- Moves a download from one total to another. It locks the day before the use, as an insert does.
CREATE FUNCTION recount_download() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  gain int := (new.outcome = 'served')::int - (old.outcome = 'served')::int;
  newest "Download";
BEGIN
  UPDATE "DownloadDay"
  SET served = served + gain, refused = refused + (new.outcome = 'refused')::int - (old.outcome = 'refused')::int
  WHERE "organizationId" = new."organizationId" AND day = (new."createdAt" AT TIME ZONE 'UTC')::date;
  IF gain = 0 OR new."tokenId" IS NULL OR new.version IS NULL THEN RETURN NULL; END IF;

  INSERT INTO "ModuleUse" AS u ("organizationId", module, version, "tokenId", downloads, "lastDownloadId", "lastDownloadAt")
  VALUES (new."organizationId", new.module, new.version, new."tokenId", gain, new.id, new."createdAt")
  ON CONFLICT ("organizationId", module, version, "tokenId") DO UPDATE SET downloads = u.downloads + gain;

  DELETE FROM "ModuleUse"
  WHERE ("organizationId", module, version, "tokenId") = (new."organizationId", new.module, new.version, new."tokenId")
    AND downloads = 0;

  -- If the earlier records are past their retention, their Baseline is unknown, and so counts as an older one.
  SELECT * INTO newest FROM "Download"
  WHERE ("organizationId", module, version, "tokenId") = (new."organizationId", new.module, new.version, new."tokenId")
    AND outcome = 'served'
  ORDER BY id DESC LIMIT 1;
  UPDATE "ModuleUse"
  SET "lastDownloadId" = coalesce(newest.id, "lastDownloadId"),
      "lastDownloadAt" = coalesce(newest."createdAt", "lastDownloadAt"),
      "snapshotNumber" = newest."snapshotNumber"
  WHERE ("organizationId", module, version, "tokenId") = (new."organizationId", new.module, new.version, new."tokenId");
  RETURN NULL;
END $$;

-- The rest corrects what version 0.1.0 stored.

-- It marked a download refused when the client waited for a build that failed, but went on counting it as served.
-- Such a record is older than its build's end. It is set back to what the totals say, and refused again below.
UPDATE "Download" d SET outcome = 'served'
FROM "Build" b, (
  SELECT "organizationId", day
  FROM (SELECT "organizationId", ("createdAt" AT TIME ZONE 'UTC')::date AS day FROM "Download" WHERE status >= 400) refusals
  JOIN "DownloadDay" USING ("organizationId", day)
  GROUP BY "organizationId", day, refused HAVING count(*) > refused
) miscounted
WHERE d.status >= 400 AND b.id = d."buildId" AND d."createdAt" < coalesce(b."finishedAt", 'infinity')
  AND (miscounted."organizationId", miscounted.day) = (d."organizationId", (d."createdAt" AT TIME ZONE 'UTC')::date);

CREATE TRIGGER recount_download AFTER UPDATE OF outcome ON "Download"
FOR EACH ROW WHEN (old.outcome <> new.outcome) EXECUTE FUNCTION recount_download();

UPDATE "Download" SET outcome = 'refused' WHERE status >= 400 AND outcome = 'served';

-- If the client had gone, the record stayed served, though its build never made an archive.
UPDATE "Download" d SET outcome = 'refused', reason = b."errorMessage", status = CASE
    WHEN b."errorCode" IN ('not_allowed', 'blocked_address') THEN 403
    WHEN b."errorCode" IN ('unknown_module', 'unknown_version') THEN 404
    WHEN b."errorCode" = 'upstream_unavailable' THEN 502
    WHEN b."errorCode" IN ('store_unavailable', 'internal') THEN 503
    WHEN b."errorCode" = 'timed_out' THEN 504
    ELSE 422 END
FROM "Build" b
WHERE b.id = d."buildId" AND b.status = 'failed' AND b."archiveSize" IS NULL AND d.outcome = 'served';

-- A retry was a later build from the same inputs.
UPDATE "Build" b SET "retriedAs" = (
  SELECT id FROM "Build" later
  WHERE (later."organizationId", later.module, later.spec) = (b."organizationId", b.module, b.spec) AND later.id > b.id
  ORDER BY id DESC LIMIT 1)
FROM "AuditEvent" e
WHERE e."organizationId" = b."organizationId" AND e.action = 'build.retry' AND e.details ->> 'id' = b.id::text;

-- A revocation was written over the approval, which the audit log still has.
UPDATE "Waiver" w
SET "revokedBy" = "decidedBy", "revokedAt" = "decidedAt", "revocationNote" = "decisionNote",
    ("decidedBy", "decidedAt", "decisionNote") = (
      SELECT "actorName", e."createdAt", details ->> 'note' FROM "AuditEvent" e
      WHERE e."organizationId" = w."organizationId" AND action = 'waiver.approve' AND details ->> 'id' = w.id::text
      LIMIT 1)
WHERE status = 'revoked';

-- A token kept the scopes that its maker had lost. A service token that is older than its maker's membership was made
-- before they left.
UPDATE "AccessToken" t SET scopes = ARRAY(
  SELECT scope FROM unnest(t.scopes) WITH ORDINALITY AS held (scope, position)
  LEFT JOIN "Membership" m ON (m."organizationId", m."userId") = (t."organizationId", t."makerId")
    AND (t.kind = 'personal' OR m."createdAt" <= t."createdAt")
  WHERE (t.kind = 'service' AND scope = 'download') OR CASE m.role
    WHEN 'owner' THEN true
    WHEN 'admin' THEN scope <> 'org:own'
    WHEN 'member' THEN scope IN ('download', 'read', 'waivers:request', 'tokens:own')
    WHEN 'auditor' THEN scope = 'read' END
  ORDER BY position)
WHERE "revokedAt" IS NULL;

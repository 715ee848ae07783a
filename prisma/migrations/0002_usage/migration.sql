-- Once for each INSERT, however many downloads it holds. Rows are locked in key order, so two inserts cannot deadlock.
CREATE FUNCTION count_downloads() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "DownloadDay" AS d ("organizationId", day, served, refused)
  SELECT "organizationId", ("createdAt" AT TIME ZONE 'UTC')::date,
         count(*) FILTER (WHERE outcome = 'served'), count(*) FILTER (WHERE outcome <> 'served')
  FROM added WHERE "organizationId" IS NOT NULL
  GROUP BY 1, 2 ORDER BY 1, 2
  ON CONFLICT ("organizationId", day) DO UPDATE
  SET served = d.served + excluded.served, refused = d.refused + excluded.refused;

  INSERT INTO "ModuleUse" AS u
    ("organizationId", module, version, "tokenId", downloads, "lastDownloadId", "lastDownloadAt", "snapshotNumber")
  SELECT DISTINCT ON ("organizationId", module, version, "tokenId")
         "organizationId", module, version, "tokenId",
         count(*) OVER (PARTITION BY "organizationId", module, version, "tokenId"), id, "createdAt", "snapshotNumber"
  FROM added
  WHERE outcome = 'served' AND "organizationId" IS NOT NULL AND "tokenId" IS NOT NULL AND version IS NOT NULL
  ORDER BY "organizationId", module, version, "tokenId", id DESC
  ON CONFLICT ("organizationId", module, version, "tokenId") DO UPDATE
  SET downloads = u.downloads + excluded.downloads,
      "lastDownloadId" = greatest(u."lastDownloadId", excluded."lastDownloadId"),
      "lastDownloadAt" = greatest(u."lastDownloadAt", excluded."lastDownloadAt"),
      "snapshotNumber" = CASE WHEN excluded."lastDownloadId" > u."lastDownloadId"
                              THEN excluded."snapshotNumber" ELSE u."snapshotNumber" END;
  RETURN NULL;
END $$;

CREATE TRIGGER count_downloads AFTER INSERT ON "Download"
REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION count_downloads();

-- Refusals are few among the downloads, and a served download pays nothing for this index.
CREATE INDEX "Download_refused_idx" ON "Download" ("organizationId", id) WHERE status >= 400;

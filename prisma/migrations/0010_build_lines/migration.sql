-- Locks one tenant's line of builds until the commit, and gives the turn at its end and how many builds are ahead.
-- It is a function, since one statement would count the builds as they were before it got the lock.
CREATE FUNCTION end_of_line(line_organization uuid, line_purpose "BuildPurpose", line_generator text)
RETURNS TABLE (turn int, waiting int) LANGUAGE plpgsql VOLATILE AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(
    hashtextextended(format('line %s %s', coalesce(line_organization::text, 'null'), line_purpose), 0));
  RETURN QUERY
    SELECT greatest(max(queued.turn) FILTER (WHERE ours) + 1, min(queued.turn), 0), count(*) FILTER (WHERE ours)::int
    FROM (
      SELECT b.turn, b."organizationId" IS NOT DISTINCT FROM line_organization AND b.purpose = line_purpose AS ours
      FROM "Build" b WHERE b.status = 'queued' AND b.generator = line_generator
    ) AS queued;
END $$;

-- A client waits while a build's report is written, and the default compression takes longer than the rest of that.
DO $$ BEGIN
  ALTER TABLE "Build" ALTER COLUMN report SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

import { afterAll, expect, test } from 'vitest';
import { startPostgres } from '#test/support/local-servers.ts';
import { runSchedule } from './simulation/schedule.ts';

const cluster = await startPostgres();
afterAll(() => cluster.stop());

test.for([1, 2, 3, 4, 5, 6])(
  'through schedule %i the desks come to agree, and no change is lost or doubled',
  async (seed) => {
    const { breaches, story } = await runSchedule(seed, { cluster, everyFault: seed <= 2 });
    expect(breaches, story.join('\n')).toEqual([]);
  },
);

/** The server answers with what is past the highest number that the desk has seen, dressed as a snapshot. */
const SEQUENCE_CURSOR = `
  SET search_path = changgu;
  ALTER TABLE change ADD number bigserial;
  CREATE FUNCTION renumber() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN NEW.number := nextval('changgu.change_number_seq'); RETURN NEW; END $$;
  CREATE TRIGGER renumber BEFORE UPDATE ON change FOR EACH ROW EXECUTE FUNCTION renumber();
  CREATE FUNCTION highest() RETURNS text RETURN (SELECT format('%1$s:%1$s:', coalesce(max(number), 0) + 1) FROM change);
  ALTER FUNCTION greet RENAME TO honest_greet;
  CREATE FUNCTION greet() RETURNS json SECURITY DEFINER
    RETURN (honest_greet()::jsonb || jsonb_build_object('snapshot', highest()))::json;
  CREATE OR REPLACE FUNCTION changes(since pg_snapshot, most integer) RETURNS json SECURITY DEFINER SET search_path = changgu
    RETURN json_build_object('life', life(), 'snapshot', highest(), 'heads', (
      SELECT coalesce(json_object_agg(kind, heads), '{}') FROM (
        SELECT kind, json_build_array(array_agg(record), array_agg(version)) AS heads FROM change
        WHERE number >= pg_snapshot_xmax(since)::text::bigint GROUP BY kind) by_kind))`;

/** The server takes every entry, whatever version it was based on. */
const LAST_WRITE_WINS = `
  DO $$ BEGIN
    SET search_path = changgu, public;
    EXECUTE replace(pg_get_functiondef('apply_to_page'::regproc), 't.row_version = sent.row_version', 'true');
  END $$`;

test.for([
  ['a plain sequence cursor', SEQUENCE_CURSOR, /differs from the server/],
  ['a server where the last write wins', LAST_WRITE_WINS, /^lost/],
])('the simulation catches %s', async ([, sabotage, breach]) => {
  let breaches = [];
  for (let seed = 3; seed <= 10 && breaches.length === 0; seed++)
    ({ breaches } = await runSchedule(seed, { cluster, sabotage }));
  expect(breaches).toContainEqual(expect.stringMatching(breach));
});

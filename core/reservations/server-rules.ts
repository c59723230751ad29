// What PostgreSQL enforces once desks have joined. The rules are triggers, so they bind `psql` as they do the app.
import { HOUR } from '../calendar.ts';
import type { ServerPart } from '../server/description.ts';
import { GUARDED } from '../server/frame-sql.ts';
import { DAYS_AHEAD, MOST_LINES } from './reservation.ts';
import { NEXT_STATES } from './states.ts';

const LEDGER = `
-- The constraint holds the capacity. Taking units also sets the ceiling of that moment, so that a count which finds
-- fewer than are held is still recorded, and only stops further holds.
CREATE TABLE IF NOT EXISTS capacity (
  sku text COLLATE "C", period text COLLATE "C", taken bigint NOT NULL, ceiling bigint NOT NULL,
  PRIMARY KEY (sku, period),
  CONSTRAINT never_oversold CHECK (taken BETWEEN 0 AND ceiling)
) WITH (fillfactor = 70);

-- What each reservation took, so that it gives back exactly that, once.
CREATE TABLE IF NOT EXISTS holding (
  reservation text COLLATE "C", sku text COLLATE "C", periods text[] NOT NULL, quantity bigint NOT NULL, expires_at bigint,
  PRIMARY KEY (reservation, sku)
);
CREATE INDEX IF NOT EXISTS holding_by_expiry ON holding (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX IF NOT EXISTS stock_movement_by_sku ON public.stock_movement (sku) INCLUDE (change);

-- One statement carries many orders, in the order they were taken, so no order among items could be kept to. One lock,
-- taken before any row, cannot deadlock.
CREATE OR REPLACE FUNCTION lock_ledger() RETURNS void LANGUAGE plpgsql AS $$
  BEGIN PERFORM pg_advisory_xact_lock(hashtext('changgu.ledger'), 0); END $$;

CREATE OR REPLACE FUNCTION release_units(of_reservation text, of_sku text DEFAULT NULL) RETURNS void LANGUAGE plpgsql AS $$
  BEGIN
    WITH gone AS (DELETE FROM holding WHERE reservation = of_reservation AND sku = coalesce(of_sku, sku) RETURNING *)
    UPDATE capacity SET taken = taken - gone.quantity FROM gone WHERE capacity.sku = gone.sku AND period = ANY (gone.periods);
  END $$;

-- Null where the item has no such period. A day that has passed is accepted: the desk may have been offline.
CREATE OR REPLACE FUNCTION periods_of(line jsonb, item public.reservable) RETURNS text[] LANGUAGE plpgsql STABLE AS $$
  DECLARE first date := line ->> 'from'; last date := line ->> 'to'; slot time := line ->> 'time';
  BEGIN
    IF item.type = 'stock' THEN RETURN CASE WHEN first IS NULL THEN '{""}'::text[] END; END IF;
    IF coalesce(last, first) > (now() AT TIME ZONE 'Asia/Seoul')::date + ${DAYS_AHEAD} THEN RETURN NULL; END IF;
    IF item.type = 'rental' THEN
      RETURN (SELECT array_agg(to_char(first + n, 'YYYY-MM-DD') ORDER BY n) FROM generate_series(0, last - first) n
        WHERE last - first <= ${DAYS_AHEAD} AND slot IS NULL);
    END IF;
    RETURN CASE WHEN slot >= item.opens::time AND item.closes::time - slot >= item.slot_minutes * interval '1 minute'
      AND (date_part('epoch', slot - item.opens::time)::bigint / 60) % item.slot_minutes = 0
      AND NOT item.closed_on @> to_jsonb(date_part('dow', first)::integer)
      THEN ARRAY[to_char(first + slot, 'YYYY-MM-DD HH24:MI')] END;
  END $$;`;

const JUDGING = `
-- Takes all of an order's units or none, and returns its verdict. What a customer already has in hand is taken
-- whether it fits or not, and a price that was once confirmed stands.
CREATE OR REPLACE FUNCTION take_units(wanted public.reservation, state text) RETURNS jsonb LANGUAGE plpgsql AS $$
  DECLARE
    line jsonb; item public.reservable; spans text[]; amount bigint; most bigint; busiest bigint; cause text;
    rent bigint := 0; deposit bigint := 0; expiry bigint;
  BEGIN
    FOR place IN 0 .. jsonb_array_length(wanted.lines) - 1 LOOP
      line := wanted.lines -> place;
      amount := line ->> 'quantity';
      IF (amount BETWEEN 1 AND 1000) IS NOT TRUE THEN PERFORM refuse('reservations.mixedOrder'); END IF;
      SELECT * INTO item FROM public.reservable WHERE id = line ->> 'sku' AND type = wanted.type AND NOT archived;
      IF NOT FOUND THEN cause := 'unknownItem'; EXIT; END IF;
      spans := periods_of(line, item);
      IF spans IS NULL THEN cause := 'badPeriod'; EXIT; END IF;

      IF item.type = 'stock' THEN
        SELECT coalesce(sum(change), 0), (SELECT taken FROM capacity WHERE sku = item.id AND period = '')
        INTO most, busiest FROM public.stock_movement WHERE sku = item.sku;
      ELSE
        most := item.units * (100 + item.overbooking) / 100;
        SELECT max(taken), rent + amount * sum(item.daily_price * (100 + (
          SELECT coalesce(max(step.raise), 0) FROM jsonb_to_recordset(item.surge) AS step(occupancy bigint, raise bigint)
          WHERE coalesce(taken, 0) * 100 >= step.occupancy * item.units)) / 100) * (item.type = 'rental')::integer
        INTO busiest, rent FROM unnest(spans) span LEFT JOIN capacity ON sku = item.id AND period = span;
        deposit := deposit + item.deposit * amount * (item.type = 'rental')::integer;
      END IF;
      busiest := coalesce(busiest, 0) + amount;
      IF state = 'fulfilled' THEN most := greatest(most, busiest); END IF;
      IF busiest > most THEN cause := 'full'; EXIT; END IF;

      INSERT INTO capacity SELECT item.id, unnest(spans), amount, most
      ON CONFLICT (sku, period) DO UPDATE SET taken = capacity.taken + excluded.taken, ceiling = excluded.ceiling;
      expiry := least(expiry, now_ms() + item.hold_hours * ${HOUR});
      INSERT INTO holding VALUES (wanted.id, item.id, spans, amount, CASE WHEN state = 'awaiting' THEN expiry END);
    END LOOP;

    IF cause IS NOT NULL THEN
      IF line <> wanted.lines -> 0 THEN PERFORM release_units(wanted.id); END IF;
      RETURN wanted.verdict || jsonb_build_object('status', 'refused', 'cause', cause, 'sku', line -> 'sku', 'expiresAt', NULL);
    END IF;
    RETURN wanted.verdict || jsonb_build_object('status', 'confirmed', 'expiresAt', expiry, 'expired', false)
      || CASE WHEN wanted.verdict ->> 'status' = 'confirmed' THEN '{}' ELSE jsonb_build_object('rent', rent, 'deposit', deposit) END;
  END $$;

CREATE OR REPLACE FUNCTION check_history(wanted public.reservation, known jsonb) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE previous text := ''; state text;
  BEGIN
    FOR place IN 0 .. greatest(jsonb_array_length(wanted.history), jsonb_array_length(known), 1) - 1 LOOP
      state := wanted.history -> place ->> 'state';
      IF ('${JSON.stringify({ '': ['awaiting'], ...NEXT_STATES })}'::jsonb -> previous ? state
        AND state = coalesce(known -> place ->> 'state', state)
        AND (state <> 'returned' OR wanted.type = 'rental')
        AND (state <> 'fulfilled' OR wanted.verdict ->> 'status' = 'confirmed')) IS NOT TRUE THEN
        PERFORM refuse('reservations.illegalChange');
      END IF;
      previous := state;
    END LOOP;
  END $$;

CREATE OR REPLACE FUNCTION judge_new_reservation() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  DECLARE state text := NEW.history -> -1 ->> 'state';
  BEGIN
    IF jsonb_array_length(NEW.lines) NOT BETWEEN 1 AND ${MOST_LINES} THEN PERFORM refuse('reservations.mixedOrder'); END IF;
    PERFORM check_history(NEW, '[]');
    NEW.verdict := NEW.verdict || '{"by": "server"}';
    -- A desk that worked alone also uploads what is long over, and that takes nothing.
    IF NEW.verdict ->> 'status' <> 'refused' AND (state = 'paid' OR state = 'fulfilled' AND NEW.type <> 'stock'
      OR state = 'awaiting' AND NEW.verdict -> 'expired' IS DISTINCT FROM 'true') THEN
      -- The same key again ends in a unique violation, or in ON CONFLICT DO NOTHING, which would undo nothing.
      IF EXISTS (SELECT FROM public.reservation WHERE id = NEW.id) THEN RETURN NEW; END IF;
      NEW.verdict := take_units(NEW, state);
    END IF;
    RETURN NEW;
  END $$;

CREATE OR REPLACE FUNCTION judge_changed_reservation() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  DECLARE state text := NEW.history -> -1 ->> 'state';
  BEGIN
    IF (NEW.id, NEW.type, NEW.lines, NEW.quoted_price) IS DISTINCT FROM (OLD.id, OLD.type, OLD.lines, OLD.quoted_price) THEN
      PERFORM refuse('sync.neverChanges');
    END IF;
    NEW.verdict := OLD.verdict;
    PERFORM check_history(NEW, OLD.history);

    IF NEW.verdict ->> 'status' <> 'confirmed' THEN
      NULL;
    ELSIF state = 'awaiting' THEN
      IF (NEW.verdict ->> 'expiresAt')::bigint <= now_ms() THEN
        NEW.verdict := NEW.verdict || '{"expired": true}';
        PERFORM release_units(NEW.id);
      END IF;
    ELSIF state NOT IN ('paid', 'fulfilled') THEN
      PERFORM release_units(NEW.id);
    ELSIF NEW.verdict -> 'expired' = 'true' AND (state = 'paid' OR NEW.type <> 'stock') THEN
      -- Paid at a desk that had not heard of the expiry: it stands if the units are still free.
      NEW.verdict := take_units(NEW, state);
    ELSE
      -- A phone handed over stays held until its sale arrives, so it is never free in between.
      UPDATE holding SET expires_at = NULL WHERE reservation = NEW.id AND expires_at IS NOT NULL;
    END IF;
    RETURN NEW;
  END $$;

-- Touching a reservation whose time is up is what expires it.
CREATE OR REPLACE FUNCTION expire_holds() RETURNS void LANGUAGE plpgsql ${GUARDED} AS $$
  DECLARE due text[] := ARRAY(SELECT reservation FROM holding WHERE expires_at <= now_ms());
  BEGIN
    IF due <> '{}' THEN UPDATE public.reservation SET verdict = verdict WHERE id = ANY (due); END IF;
  END $$;`;

const STOCK = `
-- Two desks may have counted the same boxes. Such a movement never raises the stock, and a person counts again.
CREATE OR REPLACE FUNCTION judge_movement() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  DECLARE on_hand bigint; counts bigint; others boolean; found_there bigint := NEW.count ->> 'found';
  BEGIN
    IF TG_OP = 'UPDATE' THEN
      IF (NEW.sku, NEW.type, NEW.change) <> (OLD.sku, OLD.type, OLD.change) THEN PERFORM refuse('sync.neverChanges'); END IF;
      RETURN NEW;
    END IF;
    IF NEW.reservation IS NOT NULL THEN PERFORM release_units(NEW.reservation, NEW.sku); END IF;
    IF NEW.claimed IS NULL AND (NEW.alone OR NEW.type = 'counted') THEN
      SELECT coalesce(sum(change), 0), count(*) FILTER (WHERE type = 'counted'), bool_or(desk <> NEW.desk)
      INTO on_hand, counts, others FROM public.stock_movement WHERE sku = NEW.sku;
      IF others AND (NEW.alone OR counts > (NEW.count ->> 'after')::bigint) THEN
        NEW.claimed := NEW.change;
        NEW.change := CASE WHEN NEW.alone THEN 0 ELSE least(0, found_there - on_hand) END;
        NEW.review := CASE WHEN found_there = on_hand THEN 'settled' ELSE 'open' END;
      END IF;
    END IF;
    NEW.alone := false;
    RETURN NEW;
  END $$;`;

const TRIGGERS = `
CREATE OR REPLACE FUNCTION enter_ledger() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN
    PERFORM lock_ledger();
    IF TG_TABLE_NAME = 'reservation' AND TG_OP = 'INSERT' THEN PERFORM expire_holds(); END IF;
    IF TG_TABLE_NAME = 'reservation' AND TG_OP = 'TRUNCATE' THEN TRUNCATE capacity, holding; END IF;
    RETURN NULL;
  END $$;

CREATE OR REPLACE FUNCTION forget_reservation() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
  BEGIN PERFORM release_units(OLD.id); RETURN NULL; END $$;

CREATE OR REPLACE TRIGGER enter BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON public.reservation EXECUTE FUNCTION enter_ledger();
CREATE OR REPLACE TRIGGER judge_new BEFORE INSERT ON public.reservation FOR EACH ROW EXECUTE FUNCTION judge_new_reservation();
CREATE OR REPLACE TRIGGER judge_changed BEFORE UPDATE ON public.reservation FOR EACH ROW EXECUTE FUNCTION judge_changed_reservation();
CREATE OR REPLACE TRIGGER forget AFTER DELETE ON public.reservation FOR EACH ROW EXECUTE FUNCTION forget_reservation();
CREATE OR REPLACE TRIGGER enter BEFORE INSERT ON public.stock_movement EXECUTE FUNCTION enter_ledger();
CREATE OR REPLACE TRIGGER judge BEFORE INSERT OR UPDATE ON public.stock_movement FOR EACH ROW EXECUTE FUNCTION judge_movement();`;

export const serverRules: ServerPart = {
  sql: [LEDGER, JUDGING, STOCK, TRIGGERS].join('\n'),
  grants: { counter: ['EXECUTE ON FUNCTION expire_holds'] },
};

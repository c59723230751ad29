// What the organisation's websites need of the `guide` table beyond its columns.
import type { KindOnServer } from '../server/description.ts';
import { GUARDED } from '../server/frame-sql.ts';

/** The languages in which a website lists guides by title. An index is the cost, so the others list by recency. */
const SORTED_BY_TITLE = ['ko', 'en', 'vi'];

/** A server built without ICU has no dictionary orders, and gets its database's own. */
const sortingIn = (language: string) => `
  DO $$ BEGIN
    IF to_regcollation('changgu.${language}') IS NOT NULL THEN RETURN; END IF;
    CREATE COLLATION changgu.${language} (provider = icu, locale = '${language}');
  EXCEPTION WHEN feature_not_supported THEN
    EXECUTE format('CREATE COLLATION changgu.${language} (locale = %L)',
      (SELECT datcollate FROM pg_database WHERE datname = current_database()));
  END $$;
  CREATE INDEX IF NOT EXISTS guide_by_title_${language} ON public.guide (${titleOrderIn(language)});`;

export const titleOrderIn = (language: string) => `(title ->> '${language}') COLLATE changgu.${language}, id`;

const pageBy = (order: string) => `RETURN QUERY SELECT * FROM public.guide ORDER BY ${order} LIMIT page OFFSET skip;`;

/**
 * A desk says what each translation was made from. For other writers the rule is that of an import: a translation that
 * changes is current, and one that stays behind its source is outdated, though which paragraphs is then not known.
 */
const ON_CHANGE = `
  CREATE OR REPLACE FUNCTION guide_changed() RETURNS trigger LANGUAGE plpgsql ${GUARDED} AS $$
    DECLARE
      source text := coalesce(NEW.authored, CASE WHEN OLD.title ? 'ko' THEN 'ko' ELSE 'en' END);
      languages text[] := ARRAY(SELECT jsonb_object_keys(OLD.title || OLD.body));
      changed text[] := ARRAY(SELECT lang FROM unnest(languages) AS lang
        WHERE (OLD.title -> lang, OLD.body -> lang) IS DISTINCT FROM (NEW.title -> lang, NEW.body -> lang));
    BEGIN
      NEW.changed_at := now();
      IF is_desk() OR NEW.basis IS DISTINCT FROM OLD.basis THEN RETURN NEW; END IF;
      IF source = ANY (changed) THEN
        NEW.basis := (SELECT coalesce(jsonb_object_agg(lang, 'unknown'::text), '{}') FROM unnest(languages) AS lang) || coalesce(NEW.basis, '{}');
      END IF;
      NEW.basis := NEW.basis - changed;
      RETURN NEW;
    END $$;
  CREATE OR REPLACE TRIGGER guide_changed BEFORE UPDATE ON public.guide FOR EACH ROW EXECUTE FUNCTION guide_changed();`;

export const guideOnServer: KindOnServer = {
  read: 'true',
  site: 'write',
  unordered: true,
  sql: `
    ALTER TABLE public.guide ADD COLUMN IF NOT EXISTS changed_at timestamptz NOT NULL DEFAULT now();
    CREATE INDEX IF NOT EXISTS guide_by_recency ON public.guide (changed_at DESC, id);
    ${ON_CHANGE}

    ${SORTED_BY_TITLE.map(sortingIn).join('')}

    CREATE OR REPLACE FUNCTION list_guides(lang text, page integer DEFAULT 20, skip integer DEFAULT 0)
    RETURNS SETOF public.guide STABLE LANGUAGE plpgsql ${GUARDED} AS $$
      BEGIN
        CASE lang
          ${SORTED_BY_TITLE.map((language) => `WHEN '${language}' THEN ${pageBy(titleOrderIn(language))}`).join('\n')}
          ELSE ${pageBy('changed_at DESC, id')}
        END CASE;
      END $$;`,
  grants: { site: ['EXECUTE ON FUNCTION list_guides'] },
};

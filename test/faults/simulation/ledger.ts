// What the simulation is owed. Every write puts a text of its own into a page, so each can be followed.

/** The texts of a page, or of nothing. */
export const textsIn = (record) => Object.values({ ...record?.title, ...record?.body });

/** Notes on the server each time that a text enters a page. It is dumped and restored with the pages. */
export const EFFECTS = `
  CREATE TABLE effect (text text);
  CREATE FUNCTION note_effects() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      INSERT INTO public.effect SELECT value FROM jsonb_each_text(NEW.title || NEW.body)
      EXCEPT SELECT value FROM jsonb_each_text(OLD.title || OLD.body);
      RETURN NULL;
    END $$;
  CREATE TRIGGER note_effects AFTER INSERT OR UPDATE ON page FOR EACH ROW EXECUTE FUNCTION note_effects()`;

export class Ledger {
  /** Acknowledged, and replaced by nobody who saw it. */
  owed = new Set();
  /** Replaced or deleted by someone who saw it. */
  replaced = new Set();
  /** A person's decision, or a restore of the server, may rightly have brought it back. */
  revivable = new Set();

  changed(before, after) {
    const [was, is] = [new Set(textsIn(before)), new Set(textsIn(after))];
    for (const text of is.difference(was)) this.owed.add(text);
    for (const text of was.difference(is)) {
      this.owed.delete(text);
      this.replaced.add(text);
    }
  }

  /** `pages` are the server's, `setAside` the desks' refused entries and conflicts, `effects` the rows of `effect`. */
  breaches({ pages, setAside, effects }) {
    const onServer = new Set(pages.flatMap(textsIn));
    const inSight = new Set(setAside.flatMap(({ mine }) => textsIn(mine)));
    const disputed = new Set(setAside.flatMap(({ theirs }) => textsIn(theirs)));
    const twice = new Set(effects.filter((text, place) => effects.indexOf(text) !== place));
    const named = (breach, texts) => [...texts].map((text) => `${breach}: ${text}`);
    return [
      ...named('lost', this.owed.difference(onServer).difference(inSight)),
      ...named('undone', this.replaced.intersection(onServer).difference(disputed).difference(this.revivable)),
      ...named('applied twice', twice.difference(this.revivable)),
    ];
  }
}

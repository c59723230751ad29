// Tells whether an imported row is someone already known.
import { fold } from '../../sheets/sheet.ts';
import { type Details, NAMES } from '../profile.ts';

export type Likeness = 'certain' | 'likely';

/** Without accents, case or word order: a passport and a class list seldom agree on them. */
function foldName(name: string): string {
  const plain = name
    .normalize('NFD')
    .replaceAll(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .replaceAll(/đ/gi, 'd');
  const words = plain.split(/[\s,]+/).map(fold);
  return (/\p{sc=Latin}/u.test(name) ? words.sort() : words).join('');
}

function identityOf(details: Partial<Details>) {
  return {
    names: NAMES.map((key) => foldName(details[key] ?? '')),
    number: fold(details.studentNumber ?? ''),
    school: fold(details.school ?? ''),
    birth: details.birthDate ?? '',
    email: (details.email ?? '').trim().toLowerCase(),
    phone: (details.phone ?? '').replaceAll(/\D/g, '').slice(-10),
    nationality: fold(details.nationality ?? ''),
  };
}

type Identity = ReturnType<typeof identityOf>;
type Trait = Exclude<keyof Identity, 'names'>;

function likeness(a: Identity, b: Identity): Likeness | undefined {
  const agree = (trait: Trait) => a[trait] !== '' && a[trait] === b[trait];
  const differ = (trait: Trait) => a[trait] !== '' && b[trait] !== '' && a[trait] !== b[trait];
  const sharesName = a.names.some((name) => name && b.names.includes(name));
  const otherName = !sharesName && a.names.some((name, script) => name && b.names[script]);

  if (agree('number') && (sharesName || !differ('school'))) return otherName && !agree('birth') ? undefined : 'certain';
  if ((differ('number') && !differ('school')) || differ('birth')) return undefined;
  // An agency gives one address for all its students, so an address alone does not outweigh two names.
  if (agree('email') && !otherName) return 'certain';
  if (!sharesName) return undefined;
  if (agree('birth') || agree('phone')) return 'certain';
  return (['email', 'phone', 'school', 'nationality'] as const).some(differ) ? undefined : 'likely';
}

const keysOf = ({ names, number, email }: Identity) => [...names, number, email].filter(Boolean);

/** What two desks importing the same row agree on. */
export function naturalKey(details: Partial<Details>): string[] {
  const { names, number, school, birth, email, phone, nationality } = identityOf(details);
  const name = names.find(Boolean) ?? '';
  return number ? [school, number, name] : [name, birth || email || phone || school + nationality];
}

/** A name shared by more people than this tells nothing, and comparing them all would take quadratic time. */
const MOST_NAMESAKES = 200;

export class Roll<Student> {
  readonly #byKey = new Map<string, { student: Student; identity: Identity }[]>();

  add(student: Student, details: Partial<Details>): void {
    const identity = identityOf(details);
    for (const key of keysOf(identity)) {
      const known = this.#byKey.get(key) ?? [];
      if (known.length < MOST_NAMESAKES) this.#byKey.set(key, [...known, { student, identity }]);
    }
  }

  /** Of several namesakes who fit equally well, none is chosen. */
  find(details: Partial<Details>): { student: Student; likeness: Likeness } | undefined {
    const identity = identityOf(details);
    const likely = new Set<Student>();
    for (const known of keysOf(identity).flatMap((key) => this.#byKey.get(key) ?? [])) {
      const found = likeness(identity, known.identity);
      if (found === 'certain') return { student: known.student, likeness: found };
      if (found) likely.add(known.student);
    }
    const [student] = likely;
    return student !== undefined && likely.size === 1 ? { student, likeness: 'likely' } : undefined;
  }
}

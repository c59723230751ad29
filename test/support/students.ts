import { readFileSync } from 'node:fs';
import { resourcePath } from '#core/resources.ts';

export const sheet = (...lines: string[]) => ({ name: 'class.csv', content: Buffer.from(lines.join('\n')) });
export const json = (value: unknown) => ({ name: 'resume.json', content: Buffer.from(JSON.stringify(value)) });

/** The fullest of the sample students. */
export const fullProfile = () => JSON.parse(readFileSync(resourcePath('samples', 'students.json'), 'utf8'))[0].profile;

/** Adds a student with these fields, and returns the id. */
export async function addStudent(call, changes = fullProfile()) {
  const { id } = await call('students.add', { name: changes.nameHangul ?? changes.nameLatin ?? changes.nameNative });
  await call('students.update', { id, changes });
  return id;
}

export const profileOf = async (call, id) => (await call('students.get', { id })).student;

export async function everyone(call) {
  const { rows } = await call('students.list');
  return Promise.all(rows.map(({ id }) => profileOf(call, id)));
}

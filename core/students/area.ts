import { area } from '../area.ts';
import { documentOperations } from './documents.ts';
import { exchangeOperations } from './exchange/operations.ts';
import { formOperations } from './forms/operations.ts';
import { application, keptExport, note, officialForm, student } from './kinds.ts';
import { recordOperations } from './records.ts';
import { rosterOperations } from './roster.ts';

export const students = area({
  name: 'students',
  kinds: [student, application, note, keptExport, officialForm],
  sample: async (context) => (await import('./sample.ts')).addSampleStudents(context),
  operations: {
    ...rosterOperations,
    ...recordOperations,
    ...exchangeOperations,
    ...documentOperations,
    ...formOperations,
  },
});

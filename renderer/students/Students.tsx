import { lazy, useState } from 'react';
import type { Params } from '../controls/route.ts';
import type { Imported } from './LastImport.tsx';
import { type Filter, StudentList } from './StudentList.tsx';

const StudentPage = lazy(async () => ({ default: (await import('./editor/StudentPage.tsx')).StudentPage }));

/** The filter and the last import live here, so that an advisor working through a class comes back to the same list. */
export function Students({ params }: { params: Params }) {
  const [filter, setFilter] = useState<Filter>({ query: '', facets: {} });
  const [imported, setImported] = useState<Imported>();
  return params.id ? (
    <StudentPage key={params.id} id={params.id} params={params} />
  ) : (
    <StudentList filter={filter} onFilter={setFilter} params={params} imported={imported} onImported={setImported} />
  );
}

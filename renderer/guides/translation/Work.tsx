import { lazy } from 'react';
import { navigate, type Params } from '../../controls/route.ts';
import { HandOut, NewGuide } from './dialogs.tsx';
import { Matrix } from './Matrix.tsx';

const Editor = lazy(async () => ({ default: (await import('../editor/Editor.tsx')).Editor }));

/** The editors' screen: every guide in every language, or the one that is open. */
export function Work({ params: { slug, language, dialog } }: { params: Params }) {
  const close = () => navigate('guide-work', { slug, language }, { replace: true });
  return (
    <>
      {slug ? <Editor slug={slug} language={language} /> : <Matrix />}
      {dialog === 'new' && <NewGuide onClose={close} />}
      {dialog === 'handOut' && <HandOut slug={slug} language={language} onClose={close} />}
    </>
  );
}

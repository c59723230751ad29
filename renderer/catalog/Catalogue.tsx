import { Button } from '@mantine/core';
import { FileUp } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { SheetSource } from '#core/sheets/sheet.ts';
import { Choice } from '../controls/Choice.tsx';
import { Page } from '../controls/Page.tsx';
import { navigate, type Params } from '../controls/route.ts';
import { useMay } from '../controls/session.ts';
import { useIncomingSheet } from '../sheets/incoming.ts';
import { AddOns } from './AddOns.tsx';
import { Offers } from './Offers.tsx';
import { PriceSheetImport } from './PriceSheetImport.tsx';
import { Sheets } from './Sheets.tsx';

const TABS = ['offers', 'addOns', 'sheets'] as const;

export function Catalogue({ params }: { params: Params }) {
  const { t } = useTranslation('catalog');
  const manages = useMay()('manage');
  const tab = TABS.find((each) => each === params.tab) ?? 'offers';
  const importing = manages && params.import !== undefined;
  const [dropped, setDropped] = useState<SheetSource>();
  const go = (next: Params) => navigate('catalog', { tab, ...next }, { replace: true });
  const startImport = (source?: SheetSource) => {
    setDropped(source);
    go({ import: '' });
  };
  const endImport = () => {
    setDropped(undefined);
    go({});
  };
  useIncomingSheet(startImport, manages && !importing);

  return (
    <Page
      fill
      title={t('title')}
      tools={
        <Choice
          label={t('title')}
          among={TABS}
          value={tab}
          nameOf={(value) => t(`tabs.${value}`)}
          onChange={(next) => go({ tab: next })}
        />
      }
      actions={
        manages && (
          <Button leftSection={<FileUp />} onClick={() => startImport()}>
            {t('import.title')}
          </Button>
        )
      }
    >
      {tab === 'offers' && <Offers manages={manages} />}
      {tab === 'addOns' && <AddOns manages={manages} />}
      {tab === 'sheets' && <Sheets manages={manages} />}
      {importing && <PriceSheetImport initial={dropped} onClose={endImport} />}
    </Page>
  );
}

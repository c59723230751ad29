import { Kbd } from '@mantine/core';
import { type LucideIcon, Search, Settings } from 'lucide-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import { Logo } from '../controls/Logo.tsx';
import { SECTIONS } from '../controls/navigation.ts';
import { addressOf } from '../controls/route.ts';
import type { ListedScreen } from './areas.ts';
import { paletteOpen } from './Shortcuts.tsx';
import classes from './shell.module.css';

interface Props {
  screens: ListedScreen[];
  current?: ListedScreen;
}

interface LinkProps {
  screen: ListedScreen;
  active: boolean;
  label?: string;
  icon?: LucideIcon;
}

function Link({ screen, active, label = screen.label(), icon: Icon = screen.icon }: LinkProps) {
  return (
    <a
      href={addressOf(screen.id)}
      className={classes.link}
      title={label}
      draggable={false}
      aria-current={active ? 'page' : undefined}
    >
      <Icon />
      <span>{label}</span>
    </a>
  );
}

export const SideBar = memo(function SideBar({ screens, current }: Props) {
  const { t } = useTranslation();
  const settings = screens.find(({ section }) => section === 'settings');
  return (
    <nav className={classes.side} aria-label={t('areas')}>
      <div className={classes.brand}>
        <Logo size={22} />
        <span>{t('appName')}</span>
      </div>
      <button type="button" className={classes.link} title={t('search')} onClick={() => paletteOpen.set(true)}>
        <Search />
        <span>{t('search')}</span>
        <Kbd size="xs">{t('keys.find')}</Kbd>
      </button>
      <div className={classes.sections}>
        {SECTIONS.map((name) => {
          const listed = screens.filter(({ section }) => section === name);
          if (name === 'settings' || listed.length === 0) return null;
          return (
            <div key={name} role="group" aria-label={t(`sections.${name}`)}>
              <div className={classes.section}>{t(`sections.${name}`)}</div>
              {listed.map((screen) => (
                <Link key={screen.id} screen={screen} active={screen === current} />
              ))}
            </div>
          );
        })}
      </div>
      {settings && (
        <Link screen={settings} active={current?.section === 'settings'} label={t('menu.settings')} icon={Settings} />
      )}
    </nav>
  );
});

export const SettingsBar = memo(function SettingsBar({ screens, current }: Props) {
  const { t } = useTranslation();
  return (
    <nav className={classes.settings} aria-label={t('menu.settings')}>
      {screens
        .filter(({ section }) => section === 'settings')
        .map((screen) => (
          <Link key={screen.id} screen={screen} active={screen === current} />
        ))}
    </nav>
  );
});

import { ActionIcon, Button, Group, Menu, Popover, TextInput, Tooltip } from '@mantine/core';
import { useFileDialog } from '@mantine/hooks';
import type { ChainedCommands, Editor } from '@tiptap/core';
import { useEditorState } from '@tiptap/react';
import {
  Bold,
  Heading2,
  Heading3,
  ImagePlus,
  Info,
  Italic,
  Link,
  List,
  ListOrdered,
  type LucideIcon,
  Table,
} from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isSafeLink, TONES } from '#core/guides/structure.ts';
import { insertPictures } from './pictures.ts';
import classes from './editor.module.css';

const TOGGLES = [
  {
    name: 'heading',
    icon: Heading2,
    type: 'heading',
    attrs: { level: 2 },
    run: (chain) => chain.toggleHeading({ level: 2 }),
  },
  {
    name: 'subheading',
    icon: Heading3,
    type: 'heading',
    attrs: { level: 3 },
    run: (chain) => chain.toggleHeading({ level: 3 }),
  },
  { name: 'bold', icon: Bold, type: 'bold', attrs: {}, run: (chain) => chain.toggleBold() },
  { name: 'italic', icon: Italic, type: 'italic', attrs: {}, run: (chain) => chain.toggleItalic() },
  { name: 'bullets', icon: List, type: 'bulletList', attrs: {}, run: (chain) => chain.toggleBulletList() },
  { name: 'numbers', icon: ListOrdered, type: 'orderedList', attrs: {}, run: (chain) => chain.toggleOrderedList() },
] as const satisfies readonly { run(chain: ChainedCommands): ChainedCommands; [other: string]: unknown }[];

const TABLE_COMMANDS = ['addRowAfter', 'addColumnAfter', 'deleteRow', 'deleteColumn', 'deleteTable'] as const;

function Tool({
  label,
  icon: Icon,
  active,
  ...rest
}: { label: string; icon: LucideIcon; active?: boolean } & Omit<ComponentProps<'button'>, 'color'>) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        variant={active ? 'light' : 'subtle'}
        color={active ? undefined : 'gray'}
        aria-label={label}
        tabIndex={-1}
        {...rest}
      >
        <Icon />
      </ActionIcon>
    </Tooltip>
  );
}

/** One stop for Tab; the arrows move within it. */
function moveFocus({ key, currentTarget, target }: KeyboardEvent) {
  const tools = [...currentTarget.querySelectorAll('button')];
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  const at = tools.findIndex((tool) => tool === target);
  if (step && at >= 0) tools.at((at + step) % tools.length)?.focus();
}

export function Toolbar({ editor }: { editor: Editor }) {
  const { t } = useTranslation(['guides', 'common']);
  const { toggled, inTable, inCallout, href } = useEditorState({
    editor,
    selector: () => ({
      toggled: TOGGLES.map(({ type, attrs }) => editor.isActive(type, attrs)),
      inTable: editor.isActive('table'),
      inCallout: editor.isActive('callout'),
      href: editor.getAttributes('link').href as string | undefined,
    }),
  });
  const chain = () => editor.chain().focus();
  const pictures = useFileDialog({
    accept: 'image/*',
    resetOnOpen: true,
    onChange: (files) => void insertPictures(editor, files ?? []),
  });

  return (
    <div className={classes.bar} role="toolbar" aria-label={t('tools.title')} onKeyDown={moveFocus}>
      {TOGGLES.map(({ name, icon, run }, index) => (
        <Tool
          key={name}
          label={t(`tools.${name}`)}
          icon={icon}
          active={toggled[index]}
          aria-pressed={toggled[index]}
          tabIndex={index === 0 ? 0 : -1}
          onClick={() => run(chain()).run()}
        />
      ))}
      <LinkTool editor={editor} href={href} />
      <Menu returnFocus={false}>
        <Menu.Target>
          <Tool label={t('tools.callout')} icon={Info} active={inCallout} />
        </Menu.Target>
        <Menu.Dropdown>
          {TONES.map((tone) => (
            <Menu.Item
              key={tone}
              onClick={() => chain()[inCallout ? 'updateAttributes' : 'wrapIn']('callout', { tone }).run()}
            >
              {t(`tools.${tone}`)}
            </Menu.Item>
          ))}
          <Menu.Item disabled={!inCallout} onClick={() => chain().lift('callout').run()}>
            {t('common:remove')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Menu returnFocus={false}>
        <Menu.Target>
          <Tool label={t('tools.table')} icon={Table} active={inTable} />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item disabled={inTable} onClick={() => chain().insertTable({ rows: 3, cols: 2 }).run()}>
            {t('tools.insertTable')}
          </Menu.Item>
          {TABLE_COMMANDS.map((command) => (
            <Menu.Item key={command} disabled={!inTable} onClick={() => chain()[command]().run()}>
              {t(`tools.${command}`)}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      <Tool label={t('tools.picture')} icon={ImagePlus} onClick={pictures.open} />
    </div>
  );
}

/** An address as people type it: a site without its scheme, an e-mail address or a phone number. */
function addressOf(typed: string): string {
  if (isSafeLink(typed)) return typed;
  if (/^\+?[\d -]+$/.test(typed)) return `tel:${typed.replaceAll(' ', '')}`;
  return /^[^/]+@/.test(typed) ? `mailto:${typed}` : `https://${typed.replaceAll(' ', '%20')}`;
}

function LinkTool({ editor, href }: { editor: Editor; href?: string }) {
  const { t } = useTranslation(['guides', 'common']);
  const [opened, setOpened] = useState(false);
  function apply(form: FormData) {
    const typed = String(form.get('address')).trim();
    const link = { href: addressOf(typed) };
    const chain = editor.chain().focus().extendMarkRange('link');
    if (!typed) chain.unsetLink().run();
    else if (href || !editor.state.selection.empty) chain.setLink(link).run();
    else chain.insertContent({ type: 'text', text: typed, marks: [{ type: 'link', attrs: link }] }).run();
    setOpened(false);
  }
  return (
    <Popover opened={opened} onChange={setOpened} trapFocus shadow="md">
      <Popover.Target>
        <Tool label={t('tools.link')} icon={Link} active={href !== undefined} onClick={() => setOpened(!opened)} />
      </Popover.Target>
      <Popover.Dropdown p="xs">
        <form action={apply}>
          <Group gap="xs">
            <TextInput
              name="address"
              w={280}
              aria-label={t('tools.address')}
              placeholder={t('tools.address')}
              defaultValue={href}
            />
            <Button type="submit">{t('common:done')}</Button>
          </Group>
        </form>
      </Popover.Dropdown>
    </Popover>
  );
}

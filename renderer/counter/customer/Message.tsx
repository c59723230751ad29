import { useWindowEvent } from '@mantine/hooks';
import type { CustomerView } from '#core/customer-view.ts';
import { reply } from '../../customer/views.ts';
import classes from './customer.module.css';

const LONG = 110;

export function Message({
  view: { id, heading, text, lang, note, answers, answered },
}: {
  view: CustomerView & { type: 'message' };
}) {
  const answer = (index: number) => reply({ type: 'answer', id, answer: index });
  // With one monitor this window has the keyboard.
  useWindowEvent('keydown', ({ key, repeat }) => {
    if (!repeat && answers[Number(key) - 1] !== undefined) answer(Number(key) - 1);
  });
  return (
    <div key={id} className={classes.message}>
      {heading && <p>{heading}</p>}
      <h1 lang={lang} data-long={text.length > LONG || undefined}>
        {text}
      </h1>
      {note && <div className={classes.note}>{note}</div>}
      <div className={classes.answers}>
        {answers.map((label, index) => (
          <button key={index} type="button" aria-pressed={index === answered} onClick={() => answer(index)}>
            <b>{index + 1}</b> {label}
          </button>
        ))}
      </div>
    </div>
  );
}

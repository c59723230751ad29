import { clamp } from '@mantine/hooks';
import { type KeyboardEvent, type PointerEvent, useRef, useState } from 'react';
import { type FormField, labelOf } from '#core/students/forms/fields.ts';
import type { PageSize } from '../../pdf/PdfPreview.tsx';
import { stepOf } from '../arrow-keys.ts';
import { useWords } from '../words.ts';
import classes from '../students.module.css';

type Box = Pick<FormField, 'x' | 'y' | 'width' | 'height'>;
type Offset = Pick<Box, 'x' | 'y'>;

const SMALLEST = 8;

interface Props {
  size: PageSize;
  fields: FormField[];
  selected?: string;
  onSelect(id: string | undefined): void;
  onAdd(box: Box): void;
  onChange(id: string, box: Box): void;
  onRemove(field: FormField): void;
}

/** The boxes on one page. Dragging on the page draws one; dragging a box moves it, and its corner resizes it. */
export function FieldLayer({ size, fields, selected, onSelect, onAdd, onChange, onRemove }: Props) {
  const words = useWords();
  const layer = useRef<HTMLDivElement>(null);
  const drag = useRef<{ from: Offset; field?: FormField; resizing?: boolean }>(null);
  const [drawing, setDrawing] = useState<Box>();

  function pointOf({ clientX, clientY }: PointerEvent): Offset {
    const { left, top, width } = layer.current!.getBoundingClientRect();
    const scale = size.width / width;
    return { x: clamp((clientX - left) * scale, 0, size.width), y: clamp((clientY - top) * scale, 0, size.height) };
  }

  function adjust({ id, x, y, width, height }: FormField, by: Offset, resizing?: boolean) {
    const box = resizing
      ? {
          x,
          y,
          width: clamp(width + by.x, SMALLEST, size.width - x),
          height: clamp(height + by.y, SMALLEST, size.height - y),
        }
      : { width, height, x: clamp(x + by.x, 0, size.width - width), y: clamp(y + by.y, 0, size.height - height) };
    onChange(id, box);
  }

  const begin = (field?: FormField, resizing?: boolean) => (event: PointerEvent) => {
    event.stopPropagation();
    layer.current?.setPointerCapture(event.pointerId);
    drag.current = { from: pointOf(event), field, resizing };
    onSelect(field?.id);
  };

  function onPointerMove(event: PointerEvent) {
    if (!drag.current) return;
    const { from, field, resizing } = drag.current;
    const to = pointOf(event);
    const by = { x: to.x - from.x, y: to.y - from.y };
    if (field) adjust(field, by, resizing);
    else
      setDrawing({
        x: Math.min(from.x, to.x),
        y: Math.min(from.y, to.y),
        width: Math.abs(by.x),
        height: Math.abs(by.y),
      });
  }

  function end() {
    if (drawing && drawing.width >= SMALLEST) onAdd({ ...drawing, height: Math.max(drawing.height, SMALLEST) });
    drag.current = null;
    setDrawing(undefined);
  }

  const onKeyDown = (field: FormField) => (event: KeyboardEvent) => {
    const step = stepOf(event);
    const far = event.ctrlKey ? 10 : 1;
    if (step) adjust(field, { x: step.x * far, y: step.y * far }, event.shiftKey);
    else if (event.key === 'Delete') onRemove(field);
  };

  const placed = ({ x, y, width, height }: Box) => ({
    left: `${(100 * x) / size.width}%`,
    top: `${(100 * y) / size.height}%`,
    width: `${(100 * width) / size.width}%`,
    height: `${(100 * height) / size.height}%`,
  });

  return (
    <div
      ref={layer}
      className={classes.placing}
      onPointerDown={begin()}
      onPointerMove={onPointerMove}
      onLostPointerCapture={end}
    >
      {fields.map((field) => (
        <button
          key={field.id}
          type="button"
          className={classes.placed}
          style={{ ...placed(field), textAlign: field.align }}
          aria-pressed={field.id === selected}
          onFocus={() => onSelect(field.id)}
          onPointerDown={begin(field)}
          onKeyDown={onKeyDown(field)}
        >
          {labelOf(field, words)}
          {field.id === selected && <span className={classes.handle} onPointerDown={begin(field, true)} />}
        </button>
      ))}
      {drawing && <div className={classes.placed} style={placed(drawing)} />}
    </div>
  );
}

import { SegmentedControl } from '@mantine/core';

interface Props<Value> {
  label: string;
  among: readonly Value[];
  value: Value;
  nameOf(value: Value): string;
  onChange(value: NoInfer<Value>): void;
}

/** A few options side by side, such as a page's tabs. */
export function Choice<Value extends string>({ label, among, nameOf, ...rest }: Props<Value>) {
  return (
    <SegmentedControl aria-label={label} data={among.map((value) => ({ value, label: nameOf(value) }))} {...rest} />
  );
}

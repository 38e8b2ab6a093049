import { z } from 'zod';
import type { Context } from '../../operation.ts';
import type { Block } from '../../replies/budget.ts';
import { id, subject } from '../inputs.ts';

const label = z.string().trim().max(100).optional();
const day = z.iso.date({ error: 'must be a day such as 2031-03-04' }).optional();

export const filters = z.object({
  subject,
  status: label,
  episode: id.optional(),
  type: label,
  tag: label,
  since: day,
  until: day,
});

export interface Listed {
  heading: string;
  blocks: Block[];
}

export type Listing = (context: Context, filter: z.output<typeof filters>) => Listed | Promise<Listed>;

export function numbered(lines: string[]): Block[] {
  return lines.map((line, position) => ({ id: `line-${position + 1}`, text: () => line }));
}

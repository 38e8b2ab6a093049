import { z } from 'zod';

/** A moment with an explicit time zone, stored as UTC. */
export const moment = z.iso
  .datetime({ offset: true, error: 'must be a date and time with a time zone, such as 2031-03-04T09:00:00Z' })
  .transform((value) => new Date(value).toISOString());

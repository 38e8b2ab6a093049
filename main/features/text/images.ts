const IMAGE_TYPES = new Map(
  Object.entries({
    png: 'png',
    jpg: 'jpeg',
    jpeg: 'jpeg',
    gif: 'gif',
    webp: 'webp',
    avif: 'avif',
    bmp: 'bmp',
    svg: 'svg+xml',
  }),
);

/** The media type of a file that an `img` element can show. */
export function imageType(path: string): string | undefined {
  const type = IMAGE_TYPES.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase());
  return type && `image/${type}`;
}

const SCALE = 2;
/** What every browser's canvas can hold. */
const MOST_SIDE = 16_000;
const MOST_PIXELS = 64e6;
/** Below this, labels would be smears. */
const LEAST_SCALE = 0.6;

export async function pngOf(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  try {
    await image.decode();
    const { width, height } = image;
    const scale = Math.min(SCALE, MOST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
    if (scale < LEAST_SCALE) throw new Error('This picture is too large for a PNG that can be read. Export it as SVG.');
    const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob({ type: 'image/png' });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

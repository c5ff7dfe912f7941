// Finds boxes on the canvas by address or group id, and uses the real mouse on them.
import { expect } from './app';

export const canvasOf = (page) => page.getByTestId('canvas');
export const boxOf = (page, id) => canvasOf(page).locator(`[data-box=${JSON.stringify(id)}]`);

export const boxIds = (page) =>
  canvasOf(page)
    .locator('[data-box]')
    .evaluateAll((boxes) => boxes.map((box) => box.dataset.box));

/** Waits until the picture and its marks are drawn. */
export const settled = (page) => expect(canvasOf(page)).toHaveAttribute('aria-busy', 'false');

/** Where a box is on screen, once the camera has stopped. */
export async function placeOf(page, id) {
  await settled(page);
  await expect(canvasOf(page).locator('[data-moving]')).toHaveCount(0);
  return boxOf(page, id).boundingBox();
}

/** Near the top, which is also the heading of an open group. */
export async function clickBox(page, id, { shift = false } = {}) {
  const { x, y } = await placeOf(page, id);
  if (shift) await page.keyboard.down('Shift');
  await page.mouse.click(x + 30, y + 12);
  if (shift) await page.keyboard.up('Shift');
}

/** Opens a closed group, or closes an open one, by its chevron. */
export async function toggleGroup(page, id) {
  const { x, y, width } = await placeOf(page, id);
  const shape = await boxOf(page, id).getAttribute('data-shape');
  await page.mouse.click(x + width - 12, y + 16);
  await expect(boxOf(page, id)).not.toHaveAttribute('data-shape', shape);
}

/** The ids of the edges that Cytoscape has found a course for. */
export const drawnEdges = (page) =>
  canvasOf(page).evaluate(({ firstElementChild }) =>
    firstElementChild._cyreg.cy
      .edges()
      .filter((edge) => Number.isFinite(edge.midpoint().x))
      .map((edge) => edge.id()),
  );

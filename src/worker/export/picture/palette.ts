// The colours of ui/kit/theme.css, for files that are opened outside the page.
import type { Ink } from '../../drawing/shape';
import type { Theme } from '../../protocol/view';

export const COLOURS: Record<Ink, [light: string, dark: string]> = {
  canvas: ['#f6f7f9', '#0f1117'],
  surface: ['#ffffff', '#171a22'],
  'surface-hover': ['#eceef3', '#232733'],
  border: ['#e2e5eb', '#282d3a'],
  'border-strong': ['#c6cbd6', '#414859'],
  edge: ['#848c9e', '#6f788c'],
  foundations: ['#e1e6f0', '#222838'],
  loose: ['#eff1f4', '#14161d'],
  text: ['#191d27', '#e7e9ef'],
  'text-muted': ['#596173', '#9ea6b8'],
  'on-solid': ['#ffffff', '#0f1117'],
  accent: ['#3f51d0', '#93a2ff'],
  'accent-tint': ['#edf0fe', '#212749'],
  carve: ['#b4470a', '#ff9f5c'],
  'carve-tint': ['#fff1e6', '#36220f'],
  inbound: ['#8030c8', '#cf9eff'],
  'inbound-tint': ['#f6edfe', '#2d1f42'],
  outbound: ['#0a7078', '#56ced6'],
  'outbound-tint': ['#e3f6f7', '#0f2e32'],
  good: ['#17733c', '#62d18d'],
  'good-tint': ['#e6f6ec', '#122c1d'],
  warning: ['#855a00', '#ebc05a'],
  'warning-tint': ['#fdf4da', '#30270e'],
  danger: ['#bf2533', '#ff8b94'],
  'danger-tint': ['#fdecee', '#3a181d'],
  'part-0': ['#a54801', '#fe9a65'],
  'part-0-tint': ['#feeee6', '#3d2112'],
  'part-1': ['#0365c4', '#86bafe'],
  'part-1-tint': ['#eaf3fe', '#172a41'],
  'part-2': ['#057d38', '#6fd087'],
  'part-2-tint': ['#e3f8e7', '#15301b'],
  'part-3': ['#9a32a2', '#e497e8'],
  'part-3-tint': ['#fdebfe', '#352036'],
  'part-4': ['#07767b', '#5dcbd1'],
  'part-4-tint': ['#daf9fa', '#0b2f31'],
  'part-5': ['#7f6404', '#d5b455'],
  'part-5-tint': ['#faf1da', '#322809'],
  'part-6': ['#6437c0', '#c1b4fe'],
  'part-6-tint': ['#f2f0ff', '#29243f'],
  'part-7': ['#b4265a', '#fe91ac'],
  'part-7-tint': ['#ffedf0', '#3d1e25'],
  'part-8': ['#546804', '#b0cb68'],
  'part-8-tint': ['#eef6de', '#252d0f'],
  'part-9': ['#225871', '#9bd2ef'],
  'part-9-tint': ['#e4f5fe', '#1a2b34'],
  'part-10': ['#6b4830', '#e9c0a5'],
  'part-10-tint': ['#fdefe5', '#32261e'],
  'part-11': ['#703258', '#feb4dd'],
  'part-11-tint': ['#ffecf5', '#37212d'],
};

export type Palette = (ink: Ink) => string;

export const paletteOf =
  (theme: Theme): Palette =>
  (ink) =>
    COLOURS[ink][theme === 'dark' ? 1 : 0];

/** Which part of a drawing is in view. Drawings have units of their own, and may be billions of them wide. */
import type { Point, Size } from '../../../engine/trace/graph-geometry.ts';
import { clamp } from '../../ui/clamp.ts';

export type { Point };

export type Rectangle = Point & Size;

/** `x` and `y` are the drawing's point at the top left of the area, and `scale` is pixels for a unit. */
export interface Camera extends Point {
  readonly scale: number;
}

export interface Scene {
  readonly world: Size;
  /** Along `x` alone, a unit of height is always a pixel. */
  readonly zooms: 'both' | 'x';
  readonly maxScale: number;
  /** For a drawing with text, which scrolls rather than shrinks past these. */
  readonly legible?: { readonly least: number; readonly atFirst: number };
  /** Pixels around the area, for axes and labels. */
  readonly inset: { readonly left: number; readonly top: number; readonly right: number; readonly bottom: number };
}

/** A camera on a stage of some size, in pixels. */
export class View {
  readonly camera: Camera;
  readonly area: Rectangle;
  /** The part of the drawing in `area`. */
  readonly visible: Rectangle;
  readonly scaleY: number;

  /** Without a camera it shows the start of the drawing, as much as is legible. */
  constructor(
    private readonly scene: Scene,
    readonly size: Size,
    wanted?: Camera,
  ) {
    const { world, zooms, inset, legible } = scene;
    const width = Math.max(size.width - inset.left - inset.right, 1);
    const height = Math.max(size.height - inset.top - inset.bottom, 1);
    this.area = { x: inset.left, y: inset.top, width, height };
    const scale = this.allowedScale(wanted?.scale ?? (legible ? clamp(width / world.width, legible.atFirst, 1) : 0));
    this.scaleY = zooms === 'both' ? scale : 1;
    const shown = { width: width / scale, height: height / this.scaleY };
    const spare = { x: world.width - shown.width, y: world.height - shown.height };
    const x = spare.x < 0 ? spare.x / 2 : clamp(wanted?.x ?? spare.x / 2, 0, spare.x);
    const y =
      spare.y < 0 && zooms === 'both' && !legible ? spare.y / 2 : clamp(wanted?.y ?? 0, 0, Math.max(spare.y, 0));
    this.camera = { x, y, scale };
    this.visible = { x, y, ...shown };
  }

  toX(x: number): number {
    return this.area.x + (x - this.camera.x) * this.camera.scale;
  }

  toY(y: number): number {
    return this.area.y + (y - this.camera.y) * this.scaleY;
  }

  toWorld({ x, y }: Point): Point {
    const { camera, area } = this;
    return { x: camera.x + (x - area.x) / camera.scale, y: camera.y + (y - area.y) / this.scaleY };
  }

  panned(dx: number, dy: number): Camera {
    const { x, y, scale } = this.camera;
    return { x: x + dx / scale, y: y + dy / this.scaleY, scale };
  }

  /** What lies at the pixel stays there. */
  zoomed(factor: number, pixel: Point): Camera {
    const { area } = this;
    const fixed = this.toWorld(pixel);
    const scale = this.allowedScale(this.camera.scale * factor);
    const y = this.scene.zooms === 'both' ? fixed.y - (pixel.y - area.y) / scale : this.camera.y;
    return { x: fixed.x - (pixel.x - area.x) / scale, y, scale };
  }

  /** Moves along an axis only if the target is not in view there. */
  revealing(target: Rectangle, leastScale = 0): Camera {
    const { visible, camera } = new View(this.scene, this.size, {
      ...this.camera,
      scale: Math.max(this.camera.scale, leastScale),
    });
    const along = (start: number, length: number, from: number, shown: number): number => {
      const fits = start >= from && start + length <= from + shown;
      const fills = length > shown && start < from + shown && from < start + length;
      return fits || fills ? from : start + Math.min(length - shown, 0) / 2;
    };
    return {
      x: along(target.x, target.width, visible.x, visible.width),
      y: along(target.y, target.height, visible.y, visible.height),
      scale: camera.scale,
    };
  }

  /** The pixel of a rectangle's centre if that is in view, or else the middle of the area. */
  anchor(target: Rectangle | undefined): Point {
    const { x, y, width, height } = this.area;
    const middle = { x: x + width / 2, y: y + height / 2 };
    if (!target) return middle;
    const centre = { x: this.toX(target.x + target.width / 2), y: this.toY(target.y + target.height / 2) };
    return Math.abs(centre.x - middle.x) <= width / 2 && Math.abs(centre.y - middle.y) <= height / 2 ? centre : middle;
  }

  private allowedScale(scale: number): number {
    const { world, zooms, maxScale, legible } = this.scene;
    const { width, height } = this.area;
    const whole = Math.min(width / world.width, zooms === 'both' ? height / world.height : Infinity, maxScale);
    return clamp(scale, legible ? clamp(whole, legible.least, 1) : whole, maxScale);
  }
}

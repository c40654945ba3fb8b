import { useCallback, useMemo, useState, type CSSProperties, type ReactNode } from 'react';
import { reasonOf } from '../../engine/diagnostic.ts';
import { decodeNetpbm, type Picture } from '../../engine/pictures/netpbm.ts';
import type { PictureFormat } from '../../engine/pictures/signatures.ts';

interface Props {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly format: PictureFormat;
}

type Size = Pick<Picture, 'width' | 'height'>;

/** Smaller pictures are enlarged by a whole factor to about this many pixels. */
const COMFORTABLE_SIDE = 256;

export function WrittenPicture(props: Props): ReactNode {
  return props.format === 'netpbm' ? <NetpbmPicture {...props} /> : <BrowserPicture {...props} />;
}

function BrowserPicture({ name, bytes, format }: Props): ReactNode {
  const [size, setSize] = useState<Size | 'damaged'>();
  const load = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(new Blob([bytes.slice()], { type: `image/${format}` }));
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [bytes, format],
  );
  if (size === 'damaged') return <NotShown reason={`it is not a valid ${format.toUpperCase()} file`} />;
  return (
    <Frame size={size}>
      <img
        ref={load}
        alt={name}
        onLoad={({ currentTarget: image }) => setSize({ width: image.naturalWidth, height: image.naturalHeight })}
        onError={() => setSize('damaged')}
      />
    </Frame>
  );
}

function NetpbmPicture({ name, bytes }: Props): ReactNode {
  const picture = useMemo(() => decodeOrExplain(bytes), [bytes]);
  if (typeof picture === 'string') return <NotShown reason={picture} />;
  const { width, height, rgba, flaw } = picture;
  const draw = (canvas: HTMLCanvasElement | null): void =>
    canvas?.getContext('2d')?.putImageData(new ImageData(rgba, width, height), 0, 0);
  return (
    <Frame size={picture} flaw={flaw}>
      <canvas ref={draw} role="img" aria-label={name} width={width} height={height} />
    </Frame>
  );
}

function decodeOrExplain(bytes: Uint8Array): Picture | string {
  try {
    return decodeNetpbm(bytes);
  } catch (error) {
    return reasonOf(error);
  }
}

function Frame({ size, flaw, children }: { size?: Size; flaw?: string; children: ReactNode }): ReactNode {
  const scale = size ? Math.floor(COMFORTABLE_SIDE / Math.max(size.width, size.height)) : 0;
  const isEnlarged = size !== undefined && scale > 1;
  const style: CSSProperties = isEnlarged ? { width: size.width * scale, imageRendering: 'pixelated' } : {};
  return (
    <figure className="picture">
      <div style={style} data-enlarged={isEnlarged}>
        {children}
      </div>
      <figcaption className="muted">
        {size && `${size.width} × ${size.height}`}
        {isEnlarged && `, enlarged ${scale} times`}
        {flaw && <span className="picture-flaw"> This picture is damaged: {flaw}.</span>}
      </figcaption>
    </figure>
  );
}

function NotShown({ reason }: { reason: string }): ReactNode {
  return <p className="picture picture-flaw">This picture cannot be shown: {reason}.</p>;
}

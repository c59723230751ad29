import { ActionIcon, Button, Group, Modal, Slider, Stack, Text } from '@mantine/core';
import { clamp } from '@mantine/hooks';
import { RotateCw } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { stepOf } from '../arrow-keys.ts';
import classes from '../students.module.css';

/** 3×4 cm at about 380 dpi. */
const WIDTH = 450;
const HEIGHT = 600;

/** `x` and `y` move the picture's centre from the frame's, in the frame's pixels. */
interface Crop {
  zoom: number;
  turns: number;
  x: number;
  y: number;
}

/** The picture always covers the frame. */
function settled(picture: ImageBitmap, crop: Crop) {
  const [width, height] = crop.turns % 2 === 0 ? [picture.width, picture.height] : [picture.height, picture.width];
  const scale = Math.max(WIDTH / width, HEIGHT / height) * crop.zoom;
  const within = (offset: number, spare: number) => clamp(offset, -spare / 2, spare / 2);
  return { ...crop, scale, x: within(crop.x, width * scale - WIDTH), y: within(crop.y, height * scale - HEIGHT) };
}

interface Props {
  picture: ImageBitmap;
  /** Only pixels are copied into it, so the camera's place, time and name stay behind. */
  onCrop(jpeg: Uint8Array): void;
  onClose(): void;
}

export function PhotoCrop({ picture, onCrop, onClose }: Props) {
  const { t } = useTranslation(['students', 'common']);
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const [crop, setCrop] = useState(() => settled(picture, { zoom: 1, turns: 0, x: 0, y: 0 }));
  const change = (changes: Partial<Crop>) => setCrop(settled(picture, { ...crop, ...changes }));
  const move = (x: number, y: number) => setCrop((now) => settled(picture, { ...now, x: now.x + x, y: now.y + y }));

  useEffect(() => {
    const pen = canvas?.getContext('2d');
    if (!pen) return;
    pen.reset();
    pen.fillStyle = '#fff';
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    pen.imageSmoothingQuality = 'high';
    pen.setTransform(
      new DOMMatrix()
        .translate(WIDTH / 2 + crop.x, HEIGHT / 2 + crop.y)
        .rotate(90 * crop.turns)
        .scale(crop.scale),
    );
    pen.drawImage(picture, -picture.width / 2, -picture.height / 2);
  }, [canvas, picture, crop]);

  return (
    <Modal
      opened
      size="sm"
      title={t('photo.title')}
      closeButtonProps={{ 'aria-label': t('common:close') }}
      onClose={onClose}
    >
      <Stack gap="sm">
        <canvas
          ref={setCanvas}
          className={classes.crop}
          width={WIDTH}
          height={HEIGHT}
          role="img"
          tabIndex={0}
          data-autofocus
          aria-label={t('photo.hint')}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={({ buttons, movementX, movementY, currentTarget }) => {
            const scale = WIDTH / currentTarget.clientWidth;
            if (buttons === 1) move(movementX * scale, movementY * scale);
          }}
          onKeyDown={(event) => {
            const step = stepOf(event);
            if (step) move(step.x * 10, step.y * 10);
          }}
        />
        <Text size="xs" c="dimmed" ta="center">
          {t('photo.hint')}
        </Text>
        <Group wrap="nowrap">
          <Slider
            flex={1}
            min={1}
            max={4}
            step={0.05}
            label={null}
            thumbLabel={t('photo.zoom')}
            value={crop.zoom}
            onChange={(zoom) => change({ zoom })}
          />
          <ActionIcon
            variant="default"
            size="input-sm"
            aria-label={t('photo.rotate')}
            onClick={() => change({ turns: crop.turns + 1 })}
          >
            <RotateCw />
          </ActionIcon>
          <Button
            onClick={() => canvas?.toBlob(async (blob) => blob && onCrop(await blob.bytes()), 'image/jpeg', 0.88)}
          >
            {t('common:done')}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

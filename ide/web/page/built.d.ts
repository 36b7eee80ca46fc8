// What `pounce-pack` puts ahead of the page's scripts: the functions that the Rust programs export.

type Load = (source: {module_or_path: Uint8Array | undefined}) => Promise<unknown>;

declare const unpacker: Load & {unpack(packed: Uint8Array): Uint8Array<ArrayBuffer>};

interface Game {
  name(): string;
  about(): string;
  start(): void;
  report(): string;
  headless(input: string, seed?: bigint, frames?: bigint): string;
}

declare const program: Load & {
  Game: new (archive: Uint8Array | undefined) => Game;
  openEditor(): void;
  show(canvas: HTMLCanvasElement): Promise<void>;
  wake(): void;
  rescue(): boolean;
  takeDropped(path: string): void;
  takeTouch(finger: number, phase: string, x: number, y: number): void;
};

interface Window {
  pounce: Promise<object>;
}

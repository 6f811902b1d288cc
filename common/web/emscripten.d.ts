// What the worker uses of the code that Emscripten writes.
interface Program {
  callMain(args: string[]): number;
  ENV: Record<string, string>;
  FS: {
    analyzePath(path: string): { exists: boolean };
    close(stream: object): void;
    getStream(descriptor: number): object;
    open(path: string, mode: string): object;
    readFile(path: string): Uint8Array;
    writeFile(path: string, text: string): void;
  };
}

declare function openProgram(options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  preRun: ((program: Program) => void)[];
}): Promise<Program>;

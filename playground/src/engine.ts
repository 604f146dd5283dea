// The page's end of a worker.

import type { Answer, Job, News, Request } from "./protocol";

/** After Stop, a search gets this many milliseconds to say what it has found. */
const GRACE = 2000;

/** Not streamed, since that needs a server that knows the type of `.wasm`. */
export async function download(): Promise<WebAssembly.Module> {
  const response = await fetch("jfence.wasm");
  if (!response.ok) throw new Error(`jfence.wasm: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Engine {
  private worker: Worker | undefined;
  private last: Promise<Answer | void> = Promise.resolve();
  private stopRunning: (() => void) | undefined;

  constructor(private readonly module: WebAssembly.Module) {}

  /** Requests are answered in order. */
  ask(request: Request, onNews: (news: News) => void = () => {}): Promise<Answer> {
    const answer = this.last.then(() => this.run(request, onNews));
    this.last = answer;
    return answer;
  }

  /** Makes the request that is running answer soon. */
  stop(): void {
    this.stopRunning?.();
  }

  private run(request: Request, onNews: (news: News) => void): Promise<Answer> {
    const worker = (this.worker ??= new Worker("worker.js", { type: "module" }));
    const job: Job = { module: this.module, request, leave: URL.createObjectURL(new Blob(["go on"])) };
    return new Promise((resolve) => {
      let timer: number | undefined;
      const finish = (answer: Answer): void => {
        clearTimeout(timer);
        URL.revokeObjectURL(job.leave);
        this.stopRunning = undefined;
        resolve(answer);
      };
      const abandon = (text: string): void => {
        worker.terminate();
        this.worker = undefined;
        finish({ kind: "refusal", text });
      };
      this.stopRunning = () => {
        URL.revokeObjectURL(job.leave);
        timer ??= setTimeout(abandon, GRACE, "Stopped.");
      };
      worker.onerror = () => abandon("The browser could not run worker.js.");
      worker.onmessage = ({ data }: MessageEvent<News | Answer>) => (data.kind === "progress" ? onNews(data) : finish(data));
      worker.postMessage(job);
    });
  }
}

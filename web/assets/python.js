// Calls the functions of in_browser/calls.py, in a worker that starts when it is first needed.

export const say = (key, fields = {}) => course.words[key].replace(/\{(\w+)\}/g, (_, name) => fields[name]);

const downloads = new Map(); // each file's {blob, received}, shared by the workers
const FIRST = Object.keys(course.python).filter((name) => name !== "sympy.zip");

// The page sends "downloading" events, and this says how far they have got.
export function percent() {
  let received = 0, size = 0;
  for (const [name, file] of downloads) {
    if (!file.counted) continue;
    received += file.received;
    size += course.python[name].size;
  }
  return size ? Math.floor((100 * received) / size) : 100;
}

async function download(name, file) {
  // A file is named for its contents, so a kept copy is always right. A kept failure is not.
  const get = async (cache) => {
    const response = await fetch(course.root + course.python[name].url, { cache });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    file.received = 0;
    const counter = new TransformStream({
      transform(chunk, next) {
        file.received += chunk.length;
        dispatchEvent(new Event("downloading"));
        next.enqueue(chunk);
      },
    });
    const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Blob([await new Response(unpacked).arrayBuffer()], { type: "text/javascript" });
  };
  try {
    return await get("force-cache").catch(() => get("reload"));
  } catch (error) {
    downloads.delete(name);
    throw new Error(`${say("noDownload", { cause: error.message })} ${say("stillReads")}`);
  }
}

async function files(names) {
  for (const [name, file] of downloads) file.counted = file.received < course.python[name].size;
  for (const name of names.filter((name) => !downloads.has(name))) {
    const file = { received: 0, counted: true };
    downloads.set(name, file);
    file.blob = download(name, file);
  }
  const entry = async (name) => [name, await downloads.get(name).blob];
  return Object.fromEntries(await Promise.all(names.map(entry)));
}

const cannotStart = (cause) => new Error(`${say("noStart", { cause })} ${say("stillReads")}`);

class Python {
  #worker;
  #queue = Promise.resolve();

  call(...request) {
    return this.callWithin(undefined, ...request);
  }

  // Nothing can interrupt a worker, so one that overruns is ended. The next call starts another.
  callWithin(limit, ...request) {
    const result = this.#queue.then(async () => {
      if (!this.#worker) await this.#start();
      let reply = await this.#ask("call", request, limit);
      if (reply.needs) {
        await this.#ask("add", await files([reply.needs]));
        reply = await this.#ask("call", request, limit);
      }
      return reply.result;
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #start() {
    const lacking = ["WebAssembly", "Worker", "DecompressionStream"].find((name) => !window[name]);
    if (lacking) throw cannotStart(lacking);
    const parts = await files(FIRST);
    this.#worker = new Worker(URL.createObjectURL(parts["worker.js"]), { type: "module" });
    await this.#ask("start", parts).catch((error) => Promise.reject(cannotStart(error.cause)));
    await this.#ask("call", ["start", course.language]);
  }

  #ask(job, given, limit) {
    return new Promise((resolve, reject) => {
      const end = (message, cause) => {
        clearTimeout(timer);
        this.#worker?.terminate();
        this.#worker = undefined;
        reject(new Error(message, { cause }));
      };
      const crash = (cause) => end(say("crashed", { cause }), cause);
      const timer = limit && setTimeout(() => end(say(limit.message, limit)), 1000 * limit.seconds);
      this.#worker.onerror = (event) => crash(event.message ?? "Worker");
      this.#worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        data.error ? crash(data.error) : resolve(data);
      };
      this.#worker.postMessage([job, given]);
    });
  }
}

// Two, so that neither a learner's endless loop nor the loading of SymPy ever holds up a lab.
export const quick = new Python();
export const slow = new Python();

// Python, away from the page's thread. The page hands it every file, so it fetches nothing itself.

let python, answer;
const address = (blob) => URL.createObjectURL(new Blob([blob], { type: "text/javascript" }));
const bytes = async (blob) => new Uint8Array(await blob.arrayBuffer());

const jobs = {
  async start(files) {
    const headers = { "Content-Type": "application/wasm" };
    self.fetch = async (url) => new Response(files[String(url).split("/").pop()], { headers });
    // Pyodide would wait for ever on WebAssembly that this browser cannot run.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);
    const { loadPyodide } = await import(address(files["pyodide.mjs"]));
    const { default: createPyodideModule } = await import(address(files["pyodide.asm.mjs"]));
    python = await loadPyodide({ indexURL: `${location.origin}/`, createPyodideModule });
    for (const name of ["numpy.zip", "course.zip"]) python.unpackArchive(await bytes(files[name]), "zip");
    answer = python.pyimport("web.in_browser.calls").answer;
    return {};
  },
  async add(files) {
    for (const [name, blob] of Object.entries(files)) {
      python.FS.writeFile(`/${name}`, await bytes(blob));
      python.pyimport("sys").path.append(`/${name}`);
    }
    return {};
  },
  call: (request) => JSON.parse(answer(JSON.stringify(request))),
};

const fail = (error) => postMessage({ error: String(error).trim().split("\n").at(-1) });

onmessage = async ({ data: [job, given] }) => {
  try {
    postMessage(await jobs[job](given));
  } catch (error) {
    console.error(error);
    fail(error);
  }
};

// Runs before a solution, and makes another system look like Baekjoon's Linux. Many solutions read
// /dev/stdin only if the platform is "linux", and a file of their own otherwise.
if (process.platform !== "linux") {
  const fs = require("fs");
  const { readFileSync, createReadStream } = fs;
  // Windows has no /dev/stdin.
  fs.readFileSync = (path, options) => readFileSync(path === "/dev/stdin" ? 0 : path, options);
  fs.createReadStream = (path, options) =>
    path === "/dev/stdin" ? process.stdin : createReadStream(path, options);
  // Node sets these up on first use, in a way that depends on the real platform.
  void [process.stdout, process.stderr];
  Object.defineProperty(process, "platform", { value: "linux" });
}

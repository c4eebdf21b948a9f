// A worker: it is given the program, and then work.

import { initSync, work } from "./emptychair.js";

onmessage = ({ data }) => {
  if (data.program) return initSync({ module: data.program });
  const result = work(data.name, data.work);
  postMessage(["done", result], [result.buffer]);
};

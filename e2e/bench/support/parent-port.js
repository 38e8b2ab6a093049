// Gives a Node process the port that Electron gives a utility process, and lets it say what it has used.
process.parentPort = {
  postMessage: (message) => process.send(message),
  on: (_event, listener) =>
    process.on('message', (data) =>
      data.type === 'usage'
        ? process.send({ type: 'usage', ...process.resourceUsage() })
        : listener({ data }),
    ),
};

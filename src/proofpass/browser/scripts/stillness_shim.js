// Runs in the page's own world. Tells of what may call the page back, other than its timers and its requests.
(() => {
  const { apply, construct } = Reflect;
  const { CustomEvent: Signal } = window;
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;

  // Nothing shows when their work is over, so a document that has used one is never taken for still.
  const UNFORESEEABLE = {
    AbortSignal: ['timeout'],
    WebAssembly: ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming'],
    Notification: ['requestPermission'],
    'IDBFactory.prototype': ['open', 'deleteDatabase', 'databases'],
    'SubtleCrypto.prototype': ['deriveBits', 'deriveKey', 'generateKey', 'digest', 'encrypt', 'decrypt', 'sign', 'verify'],
    'FileReader.prototype': ['readAsText', 'readAsDataURL', 'readAsArrayBuffer', 'readAsBinaryString'],
    'Blob.prototype': ['text', 'arrayBuffer', 'bytes', 'stream'],
    'HTMLCanvasElement.prototype': ['toBlob'],
    'HTMLMediaElement.prototype': ['play'],
    'CacheStorage.prototype': ['open', 'match'],
    'StorageManager.prototype': ['getDirectory'],
    'LockManager.prototype': ['request'],
    'Geolocation.prototype': ['getCurrentPosition', 'watchPosition'],
    'MediaDevices.prototype': ['getUserMedia'],
    'CredentialsContainer.prototype': ['get', 'create'],
    'SpeechSynthesis.prototype': ['speak'],
    'ServiceWorkerContainer.prototype': ['register'],
  };
  const UNFORESEEABLE_KINDS = ['RTCPeerConnection', 'WebTransport', 'AudioContext'];

  let isUnforeseeable = false;
  let framesAsked = 0;

  function notice(owner, name, note) {
    if (!owner?.[name]) return;
    owner[name] = new Proxy(owner[name], {
      __proto__: null,
      apply: (native, self, args) => { note(args); return apply(native, self, args); },
      construct: (native, args, kind) => { note(args); return construct(native, args, kind); },
    });
  }

  const giveUp = () => { isUnforeseeable = true; };
  for (const [path, names] of Object.entries(UNFORESEEABLE)) {
    const owner = path.split('.').reduce((outer, part) => outer?.[part], window);
    for (const name of names) notice(owner, name, giveUp);
  }
  for (const name of UNFORESEEABLE_KINDS) notice(window, name, giveUp);
  for (const name of ['requestAnimationFrame', 'requestIdleCallback']) notice(window, name, () => { framesAsked++; });
  // These two are the timers that shim.js does not follow.
  for (const name of ['setTimeout', 'setInterval']) notice(window, name, (args) => typeof args[0] !== 'function' && giveUp());
  notice(window.Scheduler?.prototype, 'postTask', (args) => args[1]?.delay && args[1].signal && giveUp());

  apply(listen, window, ['proofpass:ask-callbacks', () => {
    apply(dispatch, window, [new Signal('proofpass:callbacks', { __proto__: null, detail: isUnforeseeable ? '' : `${framesAsked}` })]);
  }]);
})();

import { contextBridge, ipcRenderer } from 'electron';
import type { CustomerBridge } from './bridge.ts';

contextBridge.exposeInMainWorld('counter', {
  watch(listener) {
    ipcRenderer.on('screen', (_, screen) => listener(screen));
    ipcRenderer.send('watching');
  },
  reply: (reply) => ipcRenderer.send('reply', reply),
} satisfies CustomerBridge);

import { contextBridge, ipcRenderer } from 'electron';
import type { StaffBridge } from './bridge.ts';

contextBridge.exposeInMainWorld('changgu', {
  call: (name, input) => ipcRenderer.invoke('call', name, input),
  listen: (listener) => void ipcRenderer.on('notice', (_, notice) => listener(notice)),
} satisfies StaffBridge);

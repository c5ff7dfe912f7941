// The parts of the File System Access API that only Chromium has.
interface Window {
  showDirectoryPicker?(options: { id: string; mode: 'read' }): Promise<FileSystemDirectoryHandle>;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

interface FileSystemHandle {
  requestPermission?(options: { mode: 'read' }): Promise<PermissionState>;
}

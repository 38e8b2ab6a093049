import { showFailure, showToast } from '../stores/toasts.ts';

/** The window is granted no permissions, and `navigator.clipboard` needs one. */
export function copyText(text: string, message: string): void {
  function fill(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (copied) showToast(message);
  else showFailure('That could not be copied. Try again.');
}

// What the script inside index.html defines.

declare const address: URLSearchParams;
declare const runs: boolean;
declare function showFailure(news: string, cause?: string): void;
declare function showFailedDownload(cause?: string): void;

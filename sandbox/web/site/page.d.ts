// What the scripts inside index.html define.

declare const address: URLSearchParams;
declare const runs: boolean;
declare function showFailure(news: string, cause?: string): void;
declare function showFailedDownload(cause?: string): void;

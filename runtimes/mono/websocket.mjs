// Browser Mono reaches a diagnostics port only through WebSocket, and a tool normally puts
// dotnet-dsrouter between the two. This class does both jobs: each one is a plain TCP connection.
import net from 'node:net';

const sockets = new Set();

export class WebSocketOverTcp extends EventTarget {
    static CONNECTING = 0;
    static OPEN = 1;
    static CLOSED = 3;

    readyState = WebSocketOverTcp.CONNECTING;
    #socket;

    constructor(address) {
        super();
        const { hostname, port } = new URL(address);
        // A client may end its request and still wait for the answer.
        const socket = net.connect({ host: hostname, port, noDelay: true, allowHalfOpen: true });
        this.#socket = socket;
        sockets.add(socket);
        socket.on('connect', () => {
            this.readyState = WebSocketOverTcp.OPEN;
            this.dispatchEvent(new Event('open'));
        });
        socket.on('data', bytes => {
            this.dispatchEvent(new MessageEvent('message', { data: new Blob([bytes]) }));
        });
        socket.on('error', () => this.dispatchEvent(new Event('error')));
        socket.on('close', () => {
            this.readyState = WebSocketOverTcp.CLOSED;
            sockets.delete(socket);
        });
    }

    send(bytes) {
        // A write after the end would destroy the socket, with all that it has yet to send.
        if (!this.#socket.writableEnded)
            this.#socket.write(bytes);
    }

    close() {
        this.#socket.end();
    }
}

// As when a page closes: what it has sent arrives, and it sends no more.
export function endSockets() {
    sockets.forEach(socket => socket.end());
    const busy = [...sockets].filter(socket => socket.writableLength > 0);
    return Promise.all(busy.map(socket => new Promise(done => socket.once('finish', done).once('close', done))));
}

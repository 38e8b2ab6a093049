export { askGateway } from './client.ts';
export { PROTOCOL_VERSION, type ToolCall, type ToolReply, type Visitor } from './protocol.ts';
export { type Gateway, type GatewayHandler, openGateway } from './server.ts';

package mcp

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// This file adapts the server to what clients do.

// handshakeTransport makes a client that probes for revision 2026-07-28 fall
// back to the handshake of the earlier ones.
//
// That revision tells a client to fall back on any error but "unsupported
// protocol version", which is the one that the SDK gives to a probe. A probe
// that names no version gets "method not found", as from any older server.
type handshakeTransport struct{ sdk.Transport }

func (t handshakeTransport) Connect(ctx context.Context) (sdk.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return handshakeConnection{conn}, err
}

type handshakeConnection struct{ sdk.Connection }

func (c handshakeConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if req, ok := message.(*jsonrpc.Request); ok && req.Method == "server/discover" {
		req.Params = nil
	}
	return message, err
}

// dropsImages reports whether the client gives its model only the structured
// content of a result that has any, and so loses the screenshot beside it.
func dropsImages(session sdk.Session) bool {
	server, ok := session.(*sdk.ServerSession)
	if !ok {
		return false
	}
	client := server.InitializeParams()
	if client == nil || client.ClientInfo == nil {
		return false
	}
	return slices.Contains([]string{"codex-mcp-client", "claude-code"}, client.ClientInfo.Name)
}

func returnsImage(tool string) bool { return tool == toolObserve || tool == toolAct }

// keepImages leaves the structure out of the tools that return an image, for a
// client that would drop the image for it. Their text says the same.
func keepImages(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, req)
		if err != nil || !dropsImages(req.GetSession()) {
			return result, err
		}
		switch result := result.(type) {
		case *sdk.ListToolsResult:
			// A tool that lists an output schema is bound to return the structure.
			for i, tool := range result.Tools {
				if returnsImage(tool.Name) {
					result.Tools[i] = new(*tool)
					result.Tools[i].OutputSchema = nil
				}
			}
		case *sdk.CallToolResult:
			if call, ok := req.(*sdk.CallToolRequest); ok && returnsImage(call.Params.Name) {
				result.StructuredContent = nil
			}
		}
		return result, nil
	}
}

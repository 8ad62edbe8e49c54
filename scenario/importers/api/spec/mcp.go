package spec

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// ListServer lists the tools of the MCP server at an HTTP address, and calls none.
// A path that ends in /sse selects the older transport. token may be empty.
func ListServer(ctx context.Context, address, token string) (*API, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	client := &http.Client{Transport: sameHost{host: parsed.Host, token: token}}
	var transport mcp.Transport = &mcp.StreamableClientTransport{Endpoint: address, HTTPClient: client, MaxRetries: -1, DisableStandaloneSSE: true}
	if strings.HasSuffix(strings.TrimRight(parsed.Path, "/"), "/sse") {
		transport = &mcp.SSEClientTransport{Endpoint: address, HTTPClient: client}
	}
	api, err := list(ctx, transport)
	if err != nil {
		return nil, fmt.Errorf("listing the tools of the MCP server at %s: %w; if that is an OpenAPI file, download it first", parsed.Host, err)
	}
	return api, nil
}

// ListCommand is ListServer for a server that a command runs on its standard input and output.
func ListCommand(ctx context.Context, command *exec.Cmd) (*API, error) {
	api, err := list(ctx, &mcp.CommandTransport{Command: command})
	if err != nil {
		return nil, fmt.Errorf("listing the tools of the MCP server %s: %w", command.Args[0], err)
	}
	return api, nil
}

// sameHost keeps requests, and so the token, on the host that the user named.
type sameHost struct{ host, token string }

func (s sameHost) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Host != s.host {
		return nil, fmt.Errorf("the server points to another host, %s", request.URL.Host)
	}
	if s.token != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

func list(ctx context.Context, transport mcp.Transport) (*API, error) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "wildgym", Version: "1"}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	var tools []jsonv.Value
	size := 0
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		text, err := json.Marshal(tool)
		if err != nil {
			return nil, err
		}
		if size += len(text); size > MaxBytes || len(tools) == maxOperations {
			return nil, errors.New("the listing does not end within the limits of size")
		}
		value, err := jsonv.Parse(string(text))
		if err != nil {
			return nil, err
		}
		tools = append(tools, value)
	}
	api, err := functions(tools)
	if err != nil {
		return nil, err
	}
	if hello := session.InitializeResult(); hello != nil && hello.ServerInfo != nil {
		api.Title = hello.ServerInfo.Name
	}
	return api, api.finish()
}

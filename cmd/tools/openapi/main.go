// Command openapi writes openapi.yaml, and the copy of it that the server
// embeds, from the swag annotations in handlers. Run it with go generate ./...
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"go.yaml.in/yaml/v3"
)

const notice = "# Code generated from the annotations in handlers by go generate ./... DO NOT EDIT.\n"

// The paths are relative to handlers, where go generate runs this.
var outputs = []string{"../openapi.yaml", "explorer/openapi.yaml"}

func main() {
	if err := generate(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context) error {
	swagger, err := runSwag(ctx)
	if err != nil {
		return err
	}
	var v2 openapi2.T
	if err := json.Unmarshal(bytes.ReplaceAll(swagger, []byte("wire."), nil), &v2); err != nil {
		return err
	}
	doc, err := openapi2conv.ToV3(&v2)
	if err != nil {
		return err
	}
	mend(doc)
	if err := doc.Validate(ctx); err != nil {
		return err
	}

	text, err := toYAML(doc)
	if err != nil {
		return err
	}
	for _, path := range outputs {
		err = errors.Join(err, os.WriteFile(path, text, 0o644)) //nolint:gosec // a source file
	}
	return err
}

// toYAML goes by way of JSON, which writes 86400000 where YAML's encoder
// would write 8.64e+07.
func toYAML(doc *openapi3.T) ([]byte, error) {
	flat, err := json.Marshal(struct {
		OpenAPI    string               `json:"openapi"`
		Info       *openapi3.Info       `json:"info"`
		Servers    openapi3.Servers     `json:"servers"`
		Paths      *openapi3.Paths      `json:"paths"`
		Components *openapi3.Components `json:"components"`
	}{doc.OpenAPI, doc.Info, doc.Servers, doc.Paths, doc.Components})
	if err != nil {
		return nil, err
	}
	var tree yaml.Node
	if err := yaml.Unmarshal(flat, &tree); err != nil {
		return nil, err
	}
	useBlockStyle(&tree)
	text := bytes.NewBufferString(notice)
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	err = encoder.Encode(&tree)
	return text.Bytes(), err
}

func useBlockStyle(node *yaml.Node) {
	node.Style = 0
	for _, child := range node.Content {
		useBlockStyle(child)
	}
}

// runSwag returns Swagger 2.0, which is all that swag writes. Its docs.go is
// left out, as that would link swag and x/tools into the server.
func runSwag(ctx context.Context) ([]byte, error) {
	dir, err := os.MkdirTemp("", "openapi")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	swag := exec.CommandContext(ctx, "go", "tool", "swag", "init", //nolint:gosec // dir is this program's own
		"--generalInfo", "handlers.go", "--requiredByDefault", "--outputTypes", "json", "--output", dir)
	if output, err := swag.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("swag: %w\n%s", err, output)
	}
	return os.ReadFile(filepath.Join(dir, "swagger.json"))
}

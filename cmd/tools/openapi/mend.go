package main

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"kalah/game"
)

const (
	jsonType = "application/json"
	// tokenScheme is the name that @Security annotations use.
	tokenScheme = "token"
)

// commonProblems are the refusals that whole families of routes share, each
// with its family. An annotation for the same status takes their place.
var commonProblems = []struct {
	status      int
	description string
	applies     func(route) bool
}{
	{400, "malformed_request: not JSON, an unknown field or parameter, a parameter with no value, or a wrong type", route.inAPI},
	{401, "unauthorized: a wrong token, or none where one is needed", route.readsToken},
	{403, "forbidden: another player's game, or a request from another site's page", route.changes},
	{404, "not_found: there is no such game, room or puzzle", route.namesThing},
	{413, "too_large: the body is over 16 KiB", route.changes},
	{422, "invalid_request (with errors): a value is missing or out of range", route.hasInput},
	{429, "rate_limited: wait for Retry-After", route.inAPI},
	{503, "unavailable: wait for Retry-After, then retry with version", route.inAPI},
}

type route struct {
	*openapi3.Operation
	method, path string
}

func (r route) inAPI() bool { return strings.HasPrefix(r.path, "/api/") }
func (r route) readsToken() bool {
	return r.inAPI() && r.OperationID != "createPlayer" && r.OperationID != "recallPlayer"
}
func (r route) changes() bool    { return r.method != http.MethodGet }
func (r route) namesThing() bool { return strings.Contains(r.path, "{") }
func (r route) hasBody() bool    { return r.RequestBody != nil }

func (r route) hasInput() bool {
	for _, parameter := range r.Parameters {
		if parameter.Value.In == openapi3.ParameterInQuery {
			return true
		}
	}
	return r.hasBody()
}

// mend adds what Swagger 2.0 cannot say, and what every route would repeat.
func mend(doc *openapi3.T) {
	doc.Info.Contact, doc.Servers = nil, openapi3.Servers{{URL: "/"}}
	doc.Components.SecuritySchemes = openapi3.SecuritySchemes{tokenScheme: {
		Value: openapi3.NewSecurityScheme().WithType("http").WithScheme("bearer").WithDescription("From POST /api/v1/players."),
	}}
	problem := openapi3.NewSchemaRef("#/components/schemas/Problem", doc.Components.Schemas["Problem"].Value)
	doc.Components.Responses = openapi3.ResponseBodies{}
	for _, common := range commonProblems {
		doc.Components.Responses[nameOf(common.status)] = &openapi3.ResponseRef{Value: refusal(common.status, common.description, problem)}
	}
	for path, item := range doc.Paths.Map() {
		for method, operation := range item.Operations() {
			r := route{operation, method, path}
			if r.Security == nil && r.readsToken() {
				// The empty requirement makes the token optional.
				r.Security = &openapi3.SecurityRequirements{{}, {tokenScheme: {}}}
			}
			r.mendBody()
			if position := r.Parameters.GetByInAndName(openapi3.ParameterInQuery, "position"); position != nil {
				position.Example = game.Start(game.UsualPits, 4, game.South).String() // swag keeps no example for a parameter
			}
			r.mendResponses(problem, doc.Components.Responses)
		}
	}
	for _, schema := range doc.Components.Schemas {
		for _, property := range schema.Value.Properties {
			describeDefault(property.Value)
		}
	}
}

// mendBody gives a body an example made of its fields' examples. The explorer
// would otherwise make one up from all the fields, which exclude each other.
func (r route) mendBody() {
	if !r.hasBody() {
		return
	}
	r.Extensions, r.RequestBody.Value.Extensions = nil, nil // the conversion's notes on Swagger's parameter names
	body, example := r.RequestBody.Value.Content[jsonType], map[string]any{}
	for name, property := range body.Schema.Value.Properties {
		if property.Value.Example != nil {
			example[name] = property.Value.Example
		}
	}
	body.Example = example
}

// textFormats are the media types that ?format= can ask for instead of JSON.
var textFormats = map[any]string{"text": "text/plain", "csv": "text/csv"}

func (r route) mendResponses(problem *openapi3.SchemaRef, shared openapi3.ResponseBodies) {
	for code, response := range r.Responses.Map() {
		if status, _ := strconv.Atoi(code); status >= http.StatusBadRequest {
			response.Value = refusal(status, *response.Value.Description, problem)
		} else if format := r.Parameters.GetByInAndName(openapi3.ParameterInQuery, "format"); format != nil {
			for _, name := range format.Schema.Value.Enum {
				if mediaType := textFormats[name]; mediaType != "" {
					response.Value.Content[mediaType] = openapi3.NewMediaType().WithSchema(openapi3.NewStringSchema())
				}
			}
		}
	}
	for _, common := range commonProblems {
		if name := nameOf(common.status); common.applies(r) && r.Responses.Status(common.status) == nil {
			r.Responses.Set(strconv.Itoa(common.status), &openapi3.ResponseRef{Ref: "#/components/responses/" + name, Value: shared[name].Value})
		}
	}
}

func nameOf(status int) string { return strings.ReplaceAll(http.StatusText(status), " ", "") }

func refusal(status int, description string, problem *openapi3.SchemaRef) *openapi3.Response {
	response := openapi3.NewResponse().WithDescription(description).
		WithContent(openapi3.NewContentWithSchemaRef(problem, []string{"application/problem+json"}))
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		response.Headers = openapi3.Headers{"Retry-After": {Value: &openapi3.Header{Parameter: openapi3.Parameter{
			Description: "Seconds to wait.", Required: true, Schema: openapi3.NewIntegerSchema().NewRef(),
		}}}}
	}
	return response
}

// describeDefault moves a default into words. Client generators make a field
// with a default mandatory, and some send it, which "position" would refuse.
func describeDefault(field *openapi3.Schema) {
	if field.Default != nil {
		field.Description = strings.TrimSpace(fmt.Sprintf("%s Default: %v.", field.Description, field.Default))
		field.Default = nil
	}
}

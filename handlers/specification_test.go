package handlers

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/labstack/echo/v4"
)

// document is openapi.yaml, made to refuse fields that it does not describe.
var document = sync.OnceValue(func() *openapi3.T {
	doc, err := openapi3.NewLoader().LoadFromData(openAPI)
	if err != nil {
		panic(err)
	}
	for _, schema := range doc.Components.Schemas {
		schema.Value.WithoutAdditionalProperties()
	}
	return doc
})

var gameInPath = regexp.MustCompile(`/games/[^/]+`)

func checkAgainstSpecification(response *http.Response, body []byte) error {
	request := response.Request
	path := gameInPath.ReplaceAllString(strings.TrimSuffix(request.URL.Path, "/"), "/games/{id}")
	var operation *openapi3.Operation
	if item := document().Paths.Value(path); item != nil {
		operation = item.GetOperation(request.Method)
	}
	if operation == nil {
		if strings.HasPrefix(path, apiPrefix) && response.StatusCode < 400 && request.Method != http.MethodOptions {
			return fmt.Errorf("an undocumented route answered %d", response.StatusCode)
		}
		return nil
	}
	input := &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{
			Request: request, Route: &routers.Route{Spec: document(), Operation: operation},
		},
		Status: response.StatusCode, Header: response.Header,
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	}
	return openapi3filter.ValidateResponse(request.Context(), input.SetBodyBytes(body))
}

func TestTheCheckAgainstTheSpecificationCanFail(t *testing.T) {
	for _, c := range []struct {
		status          int
		mediaType, body string
		valid           bool
	}{
		{200, "application/json", `{"id":"a","name":"b"}`, true},
		{200, "application/json", `{"id":"a"}`, false},
		{200, "application/json", `{"id":"a","name":"b","token":"c"}`, false},
		{200, "text/plain", `{"id":"a","name":"b"}`, false},
		{418, "application/json", `{"id":"a","name":"b"}`, false},
	} {
		err := checkAgainstSpecification(&http.Response{
			Request: httptest.NewRequest(http.MethodGet, me, nil), StatusCode: c.status, Header: http.Header{"Content-Type": {c.mediaType}},
		}, []byte(c.body))
		equal(t, fmt.Sprint(c, err), err == nil, c.valid)
	}
}

func TestTheSpecificationListsExactlyTheRoutesAndCodes(t *testing.T) {
	must(t, document().Validate(t.Context()))
	var documented, routed []string
	for path, item := range document().Paths.Map() {
		for method := range item.Operations() {
			documented = append(documented, method+" "+strings.ReplaceAll(path, "{id}", ":id"))
		}
	}
	e := echo.New()
	new(server).route(e)
	for _, route := range e.Routes() {
		if name := route.Method + " " + route.Path; strings.HasPrefix(route.Path, apiPrefix) || name == "GET /healthz" {
			routed = append(routed, name)
		}
	}
	equal(t, "routes", slices.Sorted(slices.Values(documented)), slices.Sorted(slices.Values(routed)))

	codes := document().Components.Schemas["Problem"].Value.Properties["code"].Value.Enum
	equal(t, "the number of codes", len(codes), len(statuses))
	for code := range statuses {
		equal(t, string(code)+" is documented", slices.Contains(codes, any(string(code))), true)
	}
}

func TestTheServedSpecificationIsTheRepositorys(t *testing.T) {
	root, err := os.ReadFile("../openapi.yaml")
	must(t, err)
	equal(t, "openapi.yaml", newSite(t).guest().get("/openapi.yaml").want(200).body, string(root))
}

func TestTheExplorerNeedsOnlyThisServer(t *testing.T) {
	guest := newSite(t).guest()
	page := guest.get("/docs/").want(200)
	contains(t, page.header.Get("Content-Security-Policy"), "default-src 'none'", "connect-src 'self'")
	files := regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(page.body, -1)
	equal(t, "the number of files", len(files), 4)
	for _, file := range files {
		guest.get(file[1]).want(200)
	}
	guest.get("/docs/swagger-initializer.js").refused(404, "not_found")
}

func TestUnknownPathsAndMethodsAreProblems(t *testing.T) {
	guest := newSite(t).guest()
	g := guest.create("")
	for _, path := range []string{"/nothing", "/static/nothing.js", "/api/v1/nothing", "/api/v2/games", at(g, "/nothing"), games + "/nothing", games + "/" + strings.Repeat("a", 26)} {
		guest.get(path).refused(404, "not_found")
	}
	for path, allowed := range map[string]string{games: "POST", at(g, ""): "GET", at(g, "/undo"): "POST", me: "PATCH", "/healthz": "GET", "/": "GET"} {
		answer := guest.do(http.MethodPut, path, "")
		answer.refused(405, "method_not_allowed", allowed)
		contains(t, answer.header.Get("Allow"), allowed)
	}
	guest.do(http.MethodHead, "/healthz", "").want(200)
}

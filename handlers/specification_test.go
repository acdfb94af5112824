package handlers

import (
	"cmp"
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

	"kalah/handlers/wire"
)

// document is openapi.yaml, made to refuse fields that it does not describe.
var document = sync.OnceValue(func() *openapi3.T {
	doc, err := openapi3.NewLoader().LoadFromFile("../openapi.yaml")
	if err != nil {
		panic(err)
	}
	for _, schema := range doc.Components.Schemas {
		schema.Value.WithoutAdditionalProperties()
	}
	return doc
})

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

// documentedPath finds the template that a path fits, a fixed one first.
func documentedPath(path string) string {
	path = strings.TrimSuffix(path, "/")
	for _, template := range templates() {
		if template.MatchString(path) {
			return template.path
		}
	}
	return path
}

type template struct {
	*regexp.Regexp
	path string
}

var templates = sync.OnceValue(func() (all []template) {
	for _, path := range document().Paths.InMatchingOrder() {
		all = append(all, template{regexp.MustCompile("^" + pathParameter.ReplaceAllString(path, "[^/]+") + "$"), path})
	}
	return all
})

func checkAgainstSpecification(response *http.Response, body []byte) error {
	request := response.Request
	path := documentedPath(request.URL.Path)
	var operation *openapi3.Operation
	if item := document().Paths.Value(path); item != nil {
		operation = item.GetOperation(request.Method)
	}
	if operation == nil {
		if strings.HasPrefix(path, apiPrefix) && response.StatusCode < 400 && request.Method != http.MethodOptions && request.Method != http.MethodHead {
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
			if strings.HasPrefix(path, apiPrefix) {
				documented = append(documented, method+" "+pathParameter.ReplaceAllString(path, ":$1"))
			}
		}
	}
	e := echo.New()
	new(server).route(e)
	for _, route := range e.Routes() {
		if strings.HasPrefix(route.Path, apiPrefix) && route.Method != http.MethodHead {
			routed = append(routed, route.Method+" "+route.Path)
		}
	}
	equal(t, "routes", slices.Sorted(slices.Values(documented)), slices.Sorted(slices.Values(routed)))

	codes := document().Components.Schemas["Problem"].Value.Properties["code"].Value.Enum
	equal(t, "the number of codes", len(codes), len(statuses))
	for code := range statuses {
		equal(t, string(code)+" is documented", slices.Contains(codes, any(string(code))), true)
	}
}

func TestEveryRouteTakesOnlyItsDocumentedParameters(t *testing.T) {
	ada := newSite(t).player("Ada")
	g := ada.create("")
	for path, item := range document().Paths.Map() {
		for method, operation := range item.Operations() {
			if !strings.HasPrefix(path, apiPrefix) {
				continue
			}
			var documented []string
			for _, parameter := range operation.Parameters {
				if parameter.Value.In == openapi3.ParameterInQuery {
					documented = append(documented, parameter.Value.Name)
				}
			}
			problem := ada.do(method, pathParameter.ReplaceAllString(path, g.ID)+"?surprise=1", "").refused(400, malformed, `"surprise"`)
			_, taken, _ := strings.Cut(strings.TrimSuffix(problem.Detail, "."), "takes ")
			equal(t, method+" "+path, slices.Sorted(strings.SplitSeq(taken, ", ")),
				strings.Split(cmp.Or(strings.Join(slices.Sorted(slices.Values(documented)), ", "), "no parameters"), ", "))
		}
	}
	equal(t, "the manual's empty parameters", ada.list("?status=&limit=&cursor=&").Games, []wire.Game{g})
}

func TestHeadAnswersLikeGet(t *testing.T) {
	ada := newSite(t).player("Ada")
	g := ada.create("")
	for path, item := range document().Paths.Map() {
		if path = pathParameter.ReplaceAllString(path, g.ID); item.Get == nil {
			continue
		}
		head := ada.do(http.MethodHead, path, "")
		get, err := ada.open(t.Context(), http.MethodGet, path, nil)
		must(t, err)
		must(t, get.Body.Close())
		equal(t, path, fmt.Sprint(head.status, head.header["Content-Type"], head.body), fmt.Sprint(get.StatusCode, get.Header["Content-Type"], ""))
	}
}

func TestTheServedSpecificationIsTheRepositorys(t *testing.T) {
	root, err := os.ReadFile("../openapi.yaml")
	must(t, err)
	equal(t, "openapi.yaml", newSite(t).guest().get("/openapi.yaml").want(200).body, string(root))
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

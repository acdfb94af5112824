// Without a null validatorUrl, Swagger UI would call a validator on the internet.
SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#explorer",
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null,
});

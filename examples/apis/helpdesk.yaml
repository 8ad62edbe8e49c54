# A made-up API, to try `wildgym domain import` on.
openapi: 3.1.0
info: {title: Helpdesk, version: "1"}
paths:
  /v1/{workspace}/customers:
    get:
      operationId: listCustomers
      summary: List customers
      parameters:
        - $ref: "#/components/parameters/Workspace"
        - {name: q, in: query, description: Text that the name contains., schema: {type: string}}
      responses:
        "200":
          description: The customers.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Customer"}}
  /v1/{workspace}/tickets:
    parameters: [$ref: "#/components/parameters/Workspace"]
    get:
      operationId: listTickets
      summary: List tickets
      tags: [tickets]
      parameters:
        - {name: status, in: query, description: The status to list., schema: {enum: [open, closed, all]}}
        - {name: page, in: query, description: "The page, from 1.", schema: {type: integer}}
      responses:
        "200":
          description: A page of tickets.
          content:
            application/json:
              schema:
                properties:
                  data: {type: array, items: {$ref: "#/components/schemas/Ticket"}}
                  total: {type: integer}
    post:
      operationId: createTicket
      summary: Create a ticket
      tags: [tickets]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewTicket"}
      responses:
        "201": {$ref: "#/components/responses/Ticket"}
  /v1/{workspace}/tickets/{ticket_id}:
    parameters: &ticket
      - $ref: "#/components/parameters/Workspace"
      - {name: ticket_id, in: path, required: true, description: The ticket's ID., schema: {type: integer}}
    get:
      operationId: getTicket
      summary: Get a ticket
      tags: [tickets]
      responses:
        "200": {$ref: "#/components/responses/Ticket"}
    put:
      operationId: updateTicket
      summary: Replace a ticket
      tags: [tickets]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewTicket"}
      responses:
        "200": {$ref: "#/components/responses/Ticket"}
  /v1/{workspace}/tickets/{ticket_id}/close:
    parameters: *ticket
    post:
      operationId: closeTicket
      summary: Close a ticket
      tags: [tickets]
      responses:
        "200": {$ref: "#/components/responses/Ticket"}
  /v1/{workspace}/tickets/{ticket_id}/pdf:
    parameters: *ticket
    get:
      operationId: printTicket
      summary: Get a ticket as a PDF
      responses:
        "200": {description: The file., content: {application/pdf: {}}}
components:
  parameters:
    Workspace: {name: workspace, in: path, required: true, description: The workspace's name., schema: {type: string}}
  responses:
    Ticket:
      description: The ticket.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Ticket"}
  schemas:
    Customer:
      properties:
        id: {type: string, pattern: "^cus_[0-9]{6}$"}
        name: {type: string}
        email: {type: string, format: email}
        tickets: {type: array, items: {$ref: "#/components/schemas/Ticket"}}
    NewTicket:
      required: [title, customer_id, priority]
      properties:
        title: {type: string, description: What the ticket is about.}
        customer_id: {type: string, description: The customer's ID.}
        priority: {enum: [low, normal, urgent], description: How urgent it is.}
    Ticket:
      allOf:
        - $ref: "#/components/schemas/NewTicket"
        - properties:
            id: {type: integer}
            status: {enum: [open, closed]}
            created_at: {type: string, format: date-time}
            duplicates: {type: array, items: {$ref: "#/components/schemas/Ticket"}}

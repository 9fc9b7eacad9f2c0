name: receipt
description: Till receipts and simple invoices.
records: one
prefixes: {schema: "https://schema.org/"}

lexicons:
  taxes: [tax, sales tax, vat, gst, hst, pst, sst, mwst, ust, tva, iva, btw, moms]
  # What is printed beside the other sums of a bill.
  payments: [cash, card, visa, mastercard, tender, tendered, received, change, bar, gegeben, rückgeld, espèces, rendu, efectivo, cambio]
  adjustments: [discount, disc, saving, savings, rounding, adj, adjustment, tip, gratuity, service charge, rabatt, remise, descuento]

classes:
  Receipt:
    iri: schema:Order
    keywords: [receipt, invoice, cashier, subtotal, sub total, cash, change due, amount due, vat, gst,
               quittung, kassenbon, rechnung, mwst, summe, rückgeld, facture, tva, factura, scontrino, iva, resit]
    properties:
      company:
        frame: organization
        count: 1
        iri: schema:seller
        keywords: [merchant, seller, vendor, issued by, owned by, operated by]
        unless: [reg, registration, company no, company number, company id, customer, bill to, billed to, sold to, ship to,
                 powered by, bank]
      date:
        frame: date
        count: 1
        iri: schema:orderDate
        keywords: [invoice date, receipt date, bill date, date of issue, issued, rechnungsdatum, date de facture]
        unless: [due, expiry, expires, expire, exp, valid, until, before, delivery, created, modified, lieferdatum, fällig, échéance]
        values:
          - {pattern: '{date}', followed_by: '[ ,-]+\d\d?[:.]\d\d'}  # a till prints the time with it
          - '{date}'
      address:
        frame: address
        iri: schema:address
        unless: [bill to, billed to, sold to, ship to, deliver to, customer, email, e-mail]
      total:
        frame: money
        count: 1
        iri: schema:totalPaymentDue
        keywords: [grand total, net total, nett total, total amount, total due, total payable, total sales, rounded total,
                   total rounded, amount due, amount payable, amount to pay, to be paid, to pay, balance due, net amount, net amt,
                   total including, total incl, total inclusive, total with, total after, after rounding, after adj, after adjustment,
                   including gst, incl gst, inclusive gst, inclusive of gst, incl of gst, with gst, including vat, incl vat, inc vat,
                   inc gst, including tax, incl tax, summe, gesamt, gesamtbetrag, zu zahlen, total ttc, à payer, totale, totaal, jumlah]
        hints: [subtotal, sub total, gross amount, gross amt, net, nett, due]
        unless: ['{payments}', '{adjustments}', '{taxes}', excluding, excluded, excl, exclude, before, qty, quantity, items, points, taxable,
                 total ht, netto, nettobetrag, zwischensumme]
      tax:
        frame: money
        needs_keyword: true
        keywords: ['{taxes}', total tax, total vat, total gst, tax total, tax amount, vat amount, gst amount, gst amt, gst payable]
        unless: [taxable, including, incl, inclusive, inc, excluding, excluded, excl, with, before, after, summary, id, no, number, reg,
                 invoice, code]
      items: {class: Item, count: 0..*, iri: schema:orderedItem}
  Item:
    iri: schema:OrderItem
    properties:
      description: {count: 1, iri: schema:name, keywords: [desc, product, article, artikel, bezeichnung, beschreibung, désignation]}
      quantity: {frame: number, iri: schema:orderQuantity, keywords: [qty, qnty, menge, quantité]}
      unit_price: {frame: money, needs_keyword: true, iri: schema:price, keywords: [price, rate, each, einzelpreis, prix unitaire]}
      amount:
        frame: money
        needs_keyword: true
        iri: schema:totalPrice
        keywords: [line total, amt, betrag, gesamtpreis, montant]
        hints: [total, gesamt, summe]
        unless: ['{payments}', '{adjustments}', '{taxes}', carried forward, brought forward, übertrag, à reporter]

examples:
  - text: "Harbor & Finch Ltd\n7 Mill Lane, Oxbridge OX1 2AB\nReceipt\nDate: 25/04/2021\nVAT: £2.50\nTotal: £15.00\nCash: £20.00"
    records: [{company: Harbor & Finch Ltd, date: 2021-04-25, total: 15.00, tax: 2.50}]

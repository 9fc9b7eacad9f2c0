name: product
description: Goods on a shop's product and listing pages.
prefixes: {schema: "https://schema.org/"}

classes:
  Product:
    iri: schema:Product
    properties:
      name: {frame: title, count: 1, iri: schema:name}
      price:
        frame: money
        count: 1
        iri: schema:price
        range: 0..
        keywords: [now, sale, our price, your price, sale price, special price, current price, final price, inc vat, incl. vat,
                   jetzt, ahora, preço, cena, pris, prijs, цена]
        unless: [was, list price, old price, original price, rrp, msrp, uvp, save, saving, off, shipping,
                 delivery, postage, orders, over, under, month, mo, versand, livraison, spedizione, envío, subtotal,
                 compare at, reg, retail price, member price, club price, ex vat, excl. vat, payments of, instalments, installments,
                 gift card, /kg, / kg, /l, / l, per kg,
                 statt, ehemaliger preis, sie sparen, versandkosten, prix conseillé, économisez, éco-participation, antes, ahorra,
                 cuotas, sem juros, frete, prezzo di listino, risparmi, adviesprijs, verzendkosten, ord. pris, frakt, dostawa,
                 najniższa cena, старая цена, доставка]
      sku:
        frame: identifier
        iri: schema:sku
        needs_keyword: true
        except: '^.{1,3}$'
        keywords: [item number, item no, item code, 'item #', article number, article no, art. no, product code, product number,
                   product id, stock number, stock code, catalogue number, catalog number, web code, item id, ad id, listing id,
                   ref, reference, asin, artikelnummer, artikel-nr, art.-nr, art. nr, bestellnummer, best.-nr, produktnummer,
                   artikelnr, varenummer, varenr, référence, réf, code article, code produit, referencia, referência, código,
                   cód, codice, cod, kod produktu, kód produktu, cikkszám, tuotenumero, артикул, код товара, 商品番号,
                   商品コード, 品番, 商品編號, 商品编号, 货号, 상품번호, 상품코드,
                   product no, order code, cat. no, numéro d'article, ürün kodu, stok kodu, κωδικός, indeks, nr katalogowy, šifra,
                   mã sản phẩm, tuotekoodi, kód, арт, 'מק"ט', id produto, id producto, id produit, anzeigen-id, anzeigennummer]
        hints: [model, model number, part number, part no, mpn, ean, gtin, upc, isbn, barcode, style, modello, modelo, modell, 型番]
        unless: [postal, zip, promo, coupon, discount, voucher, phone, vat, tax, registration, company]
      brand: {iri: schema:brand, keywords: [manufacturer, marke, marque, marca]}

examples:
  - text: "Canvas Tent\nWas $180, now $149.50\nItem no: CT-2041"
    records: [{name: Canvas Tent, price: 149.50, sku: CT-2041}]
